excluded:
  malformed: Más celdas que columnas
  filtered_out: No están entre los registros que pidió la auditoría
  no_date: Sin fecha
  unreadable_date: Fecha ilegible
  outside_period: Fuera del período abarcado
  no_count: Sin cifra
  unreadable_count: Cifra ilegible
  sum_of_areas: Son un total de las demás zonas
  sum_of_categories: Son un total de otras categorías
  no_id: Sin identificador de zona
  no_shape: Sin límites
  no_location: Sin ubicación
  unreadable_location: Ubicación ilegible
  unmatched_address: Dirección que no se encontró
  ambiguous_address: Dirección que coincide con varios lugares
  outside_areas: Fuera de todas las zonas
  unknown_area: Nombran una zona que no está en el mapa
  repeated_id: Repiten un incidente ya contado
  unreadable_window: Sin final, o con un final anterior al comienzo
  no_score: Sin puntaje
  no_outcome: Sin resultado registrado
  unreadable_outcome: El resultado no es ni sí ni no

rows_without_place: >-
  En «{{ data }}» hay {{ rows | count_of("fila") }} sin ubicación ({{ share | percent }} de las que pidió una parte de
  la auditoría). {{ 'Queda' if rows == 1 else 'Quedan' }} fuera de toda cifra que dependa del lugar.
addresses_unplaced: >-
  En «{{ data }}» hay {{ rows | count_of("fila") }} ({{ share | percent }}) cuya dirección no se encontró, o podría estar en más
  de un lugar. Cuentan en los totales, pero no en las cifras que dependen del lugar.
rows_left_out: >-
  En «{{ data }}» {{ 'no se pudo' if rows == 1 else 'no se pudieron' }} usar {{ rows | count_of("fila") }} ({{ share | percent }}):
  {{ say("excluded", case=reason) | lower }}.
no_time_of_day: >-
  En «{{ data }}» hay {{ rows | count_of("fila") }} con fecha pero sin una hora legible. Se {{ 'le' if rows == 1 else 'les' }} asignó el comienzo del día.
repeated_ids: >-
  En «{{ data }}» hay {{ rows | count_of("fila") }} ({{ share | percent }}) con el mismo identificador que otra.
  Se contaron todas, así que un incidente puede contar más de una vez.
