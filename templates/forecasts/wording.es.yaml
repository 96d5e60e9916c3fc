forecast_verdict:
  beats_baselines: Sí
  no_better: No fue mejor
  worse: Fue peor
  cannot_tell: No se puede saber
forecast_mixed: "{{ 'Depende del pronóstico' if 'beats_baselines' in verdicts else 'No se demostró en ningún pronóstico' }}"

forecast_found: >-
  {% if precision is not none %}De las predicciones evaluadas, se cumplió el {{ precision | percent }}.{% endif %}
  Señaló el {{ coverage | percent }} del territorio, y allí ocurrió el {{ hit_rate | percent }} de
  {{ events | count_of("incidente") }}.
forecast_because:
  beats_baselines: >-
    El mejor método sencillo logró el {{ hit_rate | percent }} con igual territorio. La diferencia es muy grande para ser casualidad.
  no_better: >-
    El mejor método sencillo logró el {{ hit_rate | percent }} con igual territorio, así que las predicciones aportan poco o nada.
  worse: Un método sencillo logró el {{ hit_rate | percent }} con igual territorio.
  cannot_tell: >-
    El mejor método sencillo logró el {{ hit_rate | percent }} con igual territorio. La prueba es muy pequeña para distinguirlos.
forecast_too_few: Son muy pocos incidentes para juzgar.
forecast_some_unbuilt: >-
  De {{ of }} métodos sencillos, solo se {{ 'pudo' if built == 1 else 'pudieron' }} probar {{ built }}.
  El sistema {{ 'lo' if built == 1 else 'los' }} superó.
forecast_had_more_history: >-
  Superó a los métodos sencillos, pero tuvo {{ say("forecast_length", days=theirs) }} de registros, y ellos solo
  {{ say("forecast_length", days=days) }}.
forecast_may_have_had_more_history: >-
  Superó a los métodos sencillos, pero quizá porque ellos solo tuvieron {{ say("forecast_length", days=days) }} de registros.
forecast_several: >-
  {% set total = verdicts.values() | sum %}
  {% set words = {"beats_baselines": "el sistema superó a todos los métodos sencillos", "no_better": "el sistema no fue mejor que un método sencillo",
  "worse": "el sistema fue peor que un método sencillo", "cannot_tell": "no se sabe si el sistema supera a los métodos sencillos"} %}
  {% if verdicts | length == 1 %}En los {{ total }} pronósticos, {{ words[verdicts | first] }}.
  {% else %}De {{ total }} pronósticos,
  {% for verdict in words if verdict in verdicts %}{{ " y " if loop.last }}
  en {{ verdicts[verdict] }} {{ words[verdict] }}{{ "." if loop.last else "," }}{% endfor %}{% endif %}
forecast_one_of_several: >-
  «{{ label | sentence_case }}» señaló el {{ coverage | percent }} del territorio, donde ocurrió el {{ hit_rate | percent }} de los incidentes
  {%- if rival is not none %}; el mejor método sencillo logró el {{ rival | percent }}{% endif %}.
forecast_span_of_several: >-
  {% macro span(key) %}{% set all = forecasts | map(attribute=key) | reject("none") | sort %}
  {% if all[0] | percent != all[-1] | percent %}entre el {{ all[0] | percent }} y {% endif %}el {{ all[-1] | percent }}{% endmacro %}
  Señalaron {{ span("coverage") }} del territorio, donde ocurrió {{ span("hit_rate") }} de los incidentes.
  Los mejores métodos sencillos lograron {{ span("rival") }}.
forecast_gauge: "{{ share | percent }} de los incidentes, en lugares señalados"

forecast_doubt:
  live: La policía actuó según las predicciones, así que estas cifras no muestran si acierta.
  late: Algunas predicciones se emitieron tarde, así que estas cifras no muestran si acierta.
  coarse: Las horas de los incidentes son muy imprecisas para saber si acierta.

forecast_not_built_remedy:
  short_history: Se necesitan registros de delitos de todo el año anterior a la primera predicción.
  no_shapes: Se necesita un archivo con el mapa de las zonas.
  other_hours: Se necesitan las otras predicciones para las mismas fechas.
forecast_needs_same_history: Se necesitan registros de delitos tan antiguos como los que usó el sistema para aprender.
forecast_needs_times: Se necesitan registros con la hora exacta de cada incidente.
forecast_needs_dry_run: >-
  Se necesita un ensayo{% if days %} de cerca de {{ say("forecast_length", days=days) }}{% endif %}:
  predicciones guardadas de antemano, sin que nadie actúe según ellas.
forecast_needs_more: Se necesita un ensayo que señale más territorio o abarque más tipos de delito.
forecast_length: >-
  {% if days < 100 %}{{ (days / 7) | round(0, "ceil") | count_of("semana") }}
  {%- elif days < 730 %}{{ (days / 30.44) | round | count_of("mes", "meses") }}
  {%- else %}{{ (days / 365.25) | round | count_of("año") }}{% endif %}

forecast_no_events: No se registró ningún incidente en esos lugares y horas.
forecast_none_flagged: No se señaló ningún lugar.
forecast_too_good: >-
  «{{ label }}» parece demasiado bueno para ser cierto: acertó
  {% if pei %}el {{ pei | percent }} de lo que se acertaría conociendo ya los hechos
  {%- else %}más del triple que cualquier método sencillo{% endif %}.
  Compruebe que sus predicciones se fijaron antes de los incidentes.
forecast_issued_late: >-
  En «{{ label }}», {{ late | number }} de {{ predictions | count_of("predicción", "predicciones") }} se
  {{ 'emitió' if late == 1 else 'emitieron' }} con el período ya empezado, cuando ya podían conocerse algunos incidentes.
