question_data: ¿Son confiables los datos?
question_dosage: ¿Se usó el sistema?
question_accuracy: ¿Predijo mejor que los métodos sencillos?
question_outcomes: ¿Cambió la delincuencia a causa del sistema?
question_exposure: ¿Sobre quién recayó?
question_roi: ¿Valió lo que costó?
question_process: ¿Cambió la actividad policial a causa del sistema?
question_measured: >-
  ¿{{ "Cambió la cifra de " ~ say("quoted_label", label=labels[0]) if labels | length == 1 else "Cambiaron los resultados" }}
  a causa del sistema?
question_scores: ¿Acertó con las personas que señaló?
question_flags: ¿A quién señaló?
question_funnel:
  alerts: ¿En qué terminaron las alertas?
  people: ¿Qué pasó con las personas de la lista?
question_links: ¿Los registros de {{ say('quoted_label', label=data) }} aparecen también en {{ say('quoted_label', label=other) }}?
question_claims: "{{ '¿Es cierto lo que se afirma?' if count == 1 else '¿Son ciertas las afirmaciones?' }}"

short_not_assessed: No se evaluó
short_not_applicable: No corresponde
short_mixed: Depende de lo que se mida
short_no_faults: No se hallaron fallas
short_minor_faults: Se hallaron fallas menores
short_little_to_check: Solo se pudo hacer una revisión básica
short_some_faults: Sí, con cautela
short_serious_faults: Solo en parte

missing_data: Se necesitan los registros de la policía, con la fecha, el tipo y el lugar de cada incidente.
missing_dosage: Se necesita un registro de cuándo y dónde patrullaron los agentes.
missing_accuracy: Se necesitan las predicciones del sistema, con sus fechas.
missing_outcomes: Se necesitan los registros de delitos de antes y después del inicio, y los lugares donde se usó.
missing_exposure: Se necesitan los lugares señalados o patrullados, y los datos del censo sobre sus residentes.
missing_roi: Se necesitan el contrato, las facturas y las horas del personal.

open_questions: >-
  {% if open == all %}Ninguna de las {{ all }} preguntas del cuestionario tiene respuesta todavía.
  {% elif not open %}Las {{ all }} preguntas del cuestionario tienen respuesta.
  {% else %}De las {{ all }} preguntas del cuestionario, {{ open }} {{ 'sigue' if open == 1 else 'siguen' }} sin respuesta.{% endif %}
likely_range_means: >-
  El “rango probable” es donde probablemente está la cifra real (un intervalo de confianza del 95%
  {%- if progress and progress.looks > 1 %}, o del {{ progress.level | fine_percent }} para el efecto en el delito{% endif %}).

data_rows: >-
  {% if read == 1 %}{{ 'Se' if used else 'No se' }} pudo usar la única fila de datos.
  {% elif used == read %}Se pudieron usar las {{ read | number }} filas de datos pertinentes.
  {% else %}Se pudieron usar {{ used | number }} de las {{ read | number }} filas de datos pertinentes.{% endif %}
data_flagged: >-
  La revisión halló: {% for each in screens[:3] %}{{ say('screen', case=each) | lower }}{{ '; ' if not loop.last }}{% endfor %}
  {{- '; y más' if screens[3:] }}. Vea el capítulo sobre los datos.
data_faults: >-
  {% if faults %}La revisión halló {{ faults | count_of('falla') }}{{ ' más' if are_further }}. Vea el capítulo
  sobre los datos.{% else %}La revisión no puede mostrar lo que nunca se registró.{% endif %}

gauge_rows: "{{ share | percent }} de las filas usadas"
gauge_ratio: ← menos · más →
gauge_alt: >-
  {% if gauge.kind == 'share' %}Una barra llena hasta el {{ gauge.estimate.value | percent }}.
  {% else %}Un punto en {{ gauge.estimate.value | number }} veces, en una escala con el 1 en el centro.{% endif %}

attached:
  spec: La configuración de la auditoría
  logo: El logotipo de la entidad auditora
  run: La fecha de emisión y las versiones de los programas usados
  registration: El plan registrado, con sus firmas
