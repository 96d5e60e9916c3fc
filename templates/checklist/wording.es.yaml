checklist_origin_police_activity: Los registros «{{ data }}» surgen de la actividad policial, no de denuncias del público.
checklist_origin_sensor: Los registros «{{ data }}» vienen de sensores, no de denuncias del público.
checklist_origin_mixed: Los registros «{{ data }}» solo vienen en parte de denuncias del público.
checklist_other_events: "Constan otros cambios: «{{ names | join('», «') }}»."
checklist_not_random: >-
  Se entiende que los lugares se eligieron
  {{ {'crime_history': 'por sus delitos anteriores', 'discretion': 'a criterio de alguien',
  'unrelated_to_crime': 'por razones ajenas a la delincuencia'}[how] }}, y no al azar.
checklist_forecast_beats_baselines: El pronóstico «{{ label }}» superó a todos los métodos sencillos que se probaron.
checklist_forecast_no_better: El pronóstico «{{ label }}» no fue mejor que un método sencillo.
checklist_forecast_worse: El pronóstico «{{ label }}» fue peor que un método sencillo.
checklist_score_no_better: El puntaje «{{ label }}» no fue mejor que adivinar.
checklist_score_beat_rule: El puntaje «{{ label }}» ordenó a las personas mejor que una regla sencilla.
checklist_score_behind_rule: El puntaje «{{ label }}» no ordenó a las personas mejor que una regla sencilla.
checklist_benchmark_better: En «{{ label }}», los modelos de la auditoría se equivocaron menos que los métodos sencillos.
checklist_benchmark_no_better: En «{{ label }}», los modelos de la auditoría no fueron mejores que los métodos sencillos.
checklist_benchmark_worse: En «{{ label }}», los modelos de la auditoría fueron peores que los métodos sencillos.
checklist_crime_fell: Donde se usó el sistema, {{ say('outcome_named', label=label) }} quedó claramente por debajo de lo esperado.
checklist_crime_rose: Donde se usó el sistema, {{ say('outcome_named', label=label) }} quedó claramente por encima de lo esperado.
checklist_crime_no_large_reduction: Se descarta una baja grande en {{ say('outcome_named', label=label) }}.
checklist_nearby_displacement: En las zonas vecinas, {{ say('outcome_named', label=label) }} quedó por encima de lo esperado.
checklist_nearby_diffusion: En las zonas vecinas, {{ say('outcome_named', label=label) }} quedó por debajo de lo esperado.
checklist_dosage_used: El registro «{{ label }}» muestra que se visitó la mayoría de los lugares señalados.
checklist_dosage_partly_used: El registro «{{ label }}» muestra que solo se visitaron algunos lugares señalados.
checklist_dosage_hardly_used: El registro «{{ label }}» muestra pocos patrullajes para tantas predicciones.
checklist_roi_paid_off: Los beneficios demostrados superan el costo.
checklist_roi_savings_cover_cost: Los ahorros declarados cubren el costo.
checklist_roi_did_not_pay: El costo supera los beneficios a los que se pudo poner precio.
checklist_errors_differ: El puntaje «{{ label }}» se equivoca con más frecuencia en unos grupos que en otros.
checklist_flags_uneven: El puntaje «{{ label }}» señala a unos grupos con más frecuencia que a otros.
checklist_uneven: "{{ gap }}"

hearing_questions: Preguntas para la audiencia pública
hearing_contradicted: 'La respuesta dada fue: “{{ item.chosen }}”. {{ item.contradictions | join(" ") }}'
hearing_undocumented: Se dio una respuesta, pero ningún documento la confirma.
hearing_wait: >-
  {{ 'se negó' if item.status == 'refused' else 'se pidió' }}
  {%- if item.since %} el {{ item.since | day }}{% endif %}
  {%- if item.days_waiting %}, y {{ item.days_waiting | count_of('día') }} después aún no había llegado{% endif %}
