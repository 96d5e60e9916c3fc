verdict:
  fell: Bajó
  may_have_fallen: Puede haber bajado
  rose: Subió
  may_have_risen: Puede haber subido
  no_large_reduction: No hubo una baja grande
  cannot_tell: No se puede saber

outcome_named: la cifra de {{ say('quoted_label', label=label) }}
answer:
  fell: "{{ say('outcome_named', label=label) | sentence_case }} bajó donde se usó el sistema."
  rose: "{{ say('outcome_named', label=label) | sentence_case }} subió donde se usó el sistema."
  may_have_fallen: >-
    {{ say('outcome_named', label=label) | sentence_case }}
    {{ 'puede haber bajado donde se usó el sistema.' if has_comparison else 'fue más baja de lo habitual.' }}
  may_have_risen: >-
    {{ say('outcome_named', label=label) | sentence_case }}
    {{ 'puede haber subido donde se usó el sistema.' if has_comparison else 'fue más alta de lo habitual.' }}
  no_large_reduction: >-
    No hubo un cambio claro en {{ say('outcome_named', label=label) }}, y los datos descartan una baja del 20% o más.
  cannot_tell: >-
    Los datos no permiten saber si {{ 'cambió' if has_comparison else 'el sistema cambió' }} {{ say('outcome_named', label=label) }}.
answer_counts: >-
  El total fue {{ observed | number }}, cuando sin el sistema se esperaba cerca de {{ expected | number }}:
  {{ ratio.value | change }} (rango probable: {{ ratio | between }}).
answer_rate: >-
  La tasa pasó del {{ rate.before | percent }} al {{ rate.after | percent }}, cuando sin el sistema se esperaba cerca del
  {{ rate.expected | percent }}. En número de casos, eso es {{ ratio.value | change }} (rango probable: {{ ratio | between }}).
answer_bare_counts: La cifra pasó de {{ before | number }} a {{ observed | number }}.
answer_detectable: >-
  {% if reduction is none or reduction >= 0.99 %}Ninguna baja, por grande que fuera, se habría visto con claridad.
  {% else %}Solo una baja del {{ reduction | percent }} o más se habría visto con claridad.{% endif %}
answer_displaced: >-
  La cifra subió en las zonas vecinas, {{ 'aunque menos' if is_net_fall else 'así que quizá el delito solo se trasladó' }}.
answer_not_net: En las zonas vecinas no hubo un aumento claro.
answer_arms: >-
  {{ say('outcome_named', label=label) | sentence_case }}, según la forma de usar el sistema.
  {% for arm in arms[:4] %}«{{ arm.name }}»: {{ say('verdict', case=arm.verdict) | lower }}
  {%- if arm.ratio.value is not none %} ({{ arm.ratio | between }}){% endif %}. {% endfor %}
  {% if arms[4:] %}El informe incluye {{ arms[4:] | length }} más. {% endif %}En conjunto:
answer_all_arms: >-
  {% if ratio.value is none %}no se puede dar una cifra.
  {% else %}{{ ratio.value | change }} (rango probable: {{ ratio | between }}).{% endif %}
short_depends_on_arm: Depende de cómo se usó
answer_several: >-
  {% for each in outcomes[:5] %}{{ say('outcome_named', label=each.label) | sentence_case }}:
  {{ say('verdict', case=each.verdict) | lower }}{% if each.ratio.value is not none %}
  ({{ each.ratio | between }}){% endif %}. {% endfor %}
  {% if outcomes[5:] %}El informe incluye {{ outcomes[5:] | length }} más.{% endif %}

no_target_areas: Ninguna zona intervenida tiene registros que se puedan usar.
short_history: Hay muy pocos registros anteriores al inicio para saber qué era lo normal.
no_periods_after: No hay ningún período completo de registros después del inicio.
no_events_before: No se registró nada antes del inicio, así que no hay con qué comparar.
few_comparison_areas: Quedan muy pocas zonas sin el sistema para comparar.
no_comparison_events: Las zonas sin el sistema no tienen incidentes con los cuales comparar.
unbounded_interval: Se registró tan poco antes del inicio que cualquier cambio es posible.
no_whole_period: No hay ningún período completo de registros entre el inicio y el final de la evaluación.
only_gaps: Faltan todos los registros de antes del inicio, o todos los de después.
few_earlier_occasions: >-
  Los registros abarcan las mismas fechas en {{ years | count_of('año anterior', 'años anteriores') }}, y hacen
  falta tres para saber cuánto varían.
few_cases: Antes o después del inicio, menos de 8 casos tuvieron uno de los dos resultados. Son muy pocos para dar una tasa.
cap_more_unknown: La proporción de casos sin resultado registrado cambió bastante, y eso solo podría mover la tasa.
too_few_events: Son muy pocos incidentes para llegar a una conclusión.
interval_too_wide: El rango es demasiado amplio para mostrar un cambio o descartar una baja grande.
narrow_margin: El rango apenas descarta que no haya cambio, y los pronósticos suelen fallar por ese margen.
cap_no_comparison: Sin una zona con la cual comparar, la causa podría ser otra.
cap_discretion: Los lugares no se eligieron con una regla declarada, así que la propia elección podría explicarlo.
cap_rate_in_picked_areas: Los lugares se eligieron tras una mala racha, así que su tasa pudo volver a lo normal por sí sola.
cap_near_silence: Allí casi desaparecen los registros de todo tipo. O hubo una gran baja, o se perdieron registros.
cap_sparse_areas: La mayoría de las zonas tiene muy pocos incidentes para un buen pronóstico, y el resultado es ajustado.
cap_yearly_steps: Las cifras anuales no muestran qué tan rápido pasan las malas rachas, y esto podría ser el final de una.
cap_police_activity: Estos registros surgen de la actividad policial, así que quizá solo muestran un cambio en ella.
cap_several_outcomes: Con varios indicadores principales, un resultado así podría ser casualidad.
cap_control_moved: >-
  El indicador de control, {{ say('quoted_label', label=control) }}, cambió en el mismo sentido, lo que apunta a otra causa.
cap_near_labels: Quedaron sin contar registros con un nombre parecido, lo que podría explicarlo.
cap_piles: Muchos registros están en un mismo punto, lo que podría explicarlo.
cap_redrawn_areas: Hay indicios de que las zonas cambiaron de límites o de número, lo que podría explicarlo.

remedy_history: Se necesitan registros de más tiempo antes del inicio, de preferencia tres años o más.
remedy_later_records: Se necesitan registros que continúen después del inicio.
remedy_missing_records: Se necesitan los registros que faltan en los archivos.
remedy_comparison: Se necesitan cifras de zonas parecidas que no tuvieron el sistema.
remedy_selection_rule: Se necesita la regla escrita con la que se eligieron los lugares.
remedy_areas_by_lot: Se necesitan lugares elegidos por sorteo, o por motivos ajenos al delito.
remedy_monthly_counts: Se necesitan las mismas cifras, mes por mes.
remedy_public_reports: Se necesita la cifra de delitos denunciados por el público.
remedy_real_use: Se necesita un período en el que los agentes sigan las predicciones.
remedy_finer_records: Se necesitan registros por períodos más cortos, o más tiempo de uso.
remedy_other_cause: Se necesita saber qué más cambió en esas zonas.
remedy_boundaries: Se necesitan registros con los mismos límites de zona, o con coordenadas.
remedy_more_events: Se necesita una prueba más larga o con más zonas, de preferencia elegidas por sorteo.
remedy_labels: Se necesita que la auditoría cuente los nombres parecidos, o que los excluya uno por uno.
remedy_locations: Se necesita la ubicación real de los registros mal ubicados o sin ubicar.
remedy_copies: Se necesitan registros con una sola fila por incidente.

repair_labels: >-
  contar también {{ 'la categoría' if labels | length == 1 else 'las categorías' if labels else 'unas pocas categorías parecidas' }}
  {%- for each in labels[:3] %} «{{ each }}»{{ ',' if not loop.last }}{% endfor %}{{ ' y otras' if labels[3:] }}
repair_copies: contar una sola vez cada registro repetido
repair_piles: excluir los registros acumulados en un mismo punto
repair_piles_moved: >-
  suponer que los registros acumulados en un mismo punto eran de {{ 'las zonas intervenidas' if to_treated else 'las demás zonas' }}
repair_named: ubicar los registros sin coordenadas en la zona que nombran
repair_unplaced: >-
  suponer que el exceso de registros sin ubicación era de {{ 'las zonas intervenidas' if to_treated else 'las demás zonas' }}
repair_joined: unir las zonas intervenidas con las que parecen haber intercambiado registros ({{ areas | listing(6) }})
repair_by_position: ubicar los registros por sus coordenadas, siempre con los mismos límites
repair_step: >-
  descontar el salto que también dieron los demás registros de las zonas intervenidas ({{ factor | change }})
repair_passing: >-
  suponer que las zonas cuyos registros empiezan o terminan a medio camino ({{ areas | listing(6) }}) van con
  {{ 'las zonas intervenidas' if to_treated else 'las demás zonas' }}
answer_repaired: >-
  Al {{ repairs | listing }},
  {% if ratio.value is none %}no se puede dar una cifra.
  {% else %}el resultado es {{ ratio.value | change }} ({{ ratio | between }}).{% endif %}
fault_undone: >-
  {% set what = {
    'near_labels': 'no se contaron registros con un nombre parecido',
    'duplicates': 'algunos registros están repetidos',
    'piles': 'muchos registros están en un mismo punto',
    'missing_locations': 'cambió la proporción de registros sin ubicación',
    'redrawn_areas': 'hay indicios de que las zonas cambiaron de límites o de número'} %}
  En {{ say('quoted_label', label=label) }}, {{ what[fault] }}.
  {{ 'La conclusión es la misma al tomarlo en cuenta.' if holds else 'Eso podría explicar el resultado.' }}
period_gap: >-
  Parecen faltar registros de {{ say('quoted_label', label=label) }} ({{ periods | map('span') | list | listing(3) }}). Ese
  tiempo se excluyó; no se contó como una baja.
area_gap: >-
  Parecen faltar registros de {{ say('quoted_label', label=label) }} en {{ areas | length | count_of('zona') }}
  {%- if treated %} ({{ treated }} con el sistema){% endif %}: {{ areas | listing(5) }}. Esos registros
  se excluyeron; no se contaron como una baja.
