dosage_short:
  used: Sí
  partly_used: Solo en parte
  hardly_used: Casi no se usó
  cannot_tell: No se puede saber
dosage_visits: >-
  El registro muestra una patrulla en {{ visited | number }} de {{ issued | count_of('predicción', 'predicciones') }}
  ({{ (visited / issued) | percent }}).
dosage_patrols: >-
  El registro muestra {{ patrols | count_of('patrullaje') }} en {{ days | count_of('día') }}
  {%- if issued %}, frente a {{ issued | count_of('predicción', 'predicciones') }}{% endif %}.
dosage_passes: >-
  Una parada de menos de {{ say('dosage_length', seconds=seconds) }} no cuenta como visita, y el registro tiene {{ passes | count_of('parada') }} así.
dosage_parked: >-
  No se {{ 'cuenta' if entries == 1 else 'cuentan' }} {{ entries | count_of('parada') }} en «{{ places[:3] | join('», «') }}», donde se estacionan las patrullas.
dosage_length: "{{ seconds | count_of('segundo') if seconds % 60 else (seconds / 60) | count_of('minuto') }}"
dosage_minutes: Cada lugar visitado recibió en promedio {{ minutes | count_of('minuto') }} de patrullaje.
dosage_no_credit: Con tan poco uso, las cifras de delitos no pueden mostrar que funciona ni que falla.
dosage_unplaced: Hay {{ patrols | count_of('patrullaje') }} más sin lugar anotado, que {{ 'podría contar como visita' if patrols == 1 else 'podrían contar como visitas' }}.
dosage_may_be_cut_short: El registro abarca solo parte del período, y puede estar incompleto.
dosage_part_only: Abarca {{ days | number }} de los {{ of | number }} días.
dosage_gauge: "{{ share | percent }} con visita"
dosage_missing: >-
  {% if obstacle in ('no_predictions', 'undated_predictions', 'none_in_window') %}
  Se necesitan las fechas y los lugares de las predicciones, para ver qué parte se visitó.
  {% elif obstacle == 'no_places' %}Se necesitan el lugar de cada patrullaje y el tamaño de cada lugar señalado.
  {% else %}Se necesita un registro de todo el período, con el lugar de cada patrullaje.{% endif %}
dosage_obstacle:
  log_misses_window: El registro no llega a las fechas que se evalúan.
  no_predictions: No se entregaron las predicciones, así que no se sabe qué parte se visitó.
  undated_predictions: Las predicciones no tienen fecha, así que no se pueden cotejar con los patrullajes.
  no_places: Los patrullajes no tienen lugares que se puedan cotejar con las predicciones.
  none_in_window: En este período no hubo ninguna predicción vigente que visitar.
dosage_cap_unused: >-
  El sistema casi no se usó, así que no se le puede atribuir un cambio, y la falta de cambio no lo pone a prueba.
