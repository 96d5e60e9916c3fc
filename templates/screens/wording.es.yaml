screen:
  missing_periods: Meses con pocos registros o ninguno
  truncation: Un archivo cortado
  late_reports: Últimos meses incompletos por denuncias tardías
  recording_breaks: Cambios bruscos en la forma de registrar
  duplicates: Copias de un mismo registro
  piles: Muchos registros en un mismo punto
  default_times: Horas puestas de forma automática
  time_of_day: Horas anotadas con el reloj equivocado
  missing_locations: Ubicaciones que faltan de forma desigual
  redrawn_areas: Zonas que cambiaron de límites o de número
  near_labels: Categorías parecidas que no se contaron
  downgrading: Delitos registrados como otros menos graves
  tainted_periods: Años en que la policía estuvo bajo investigación
  police_activity: Registros creados por la actividad policial

missing_months: "«{{ data }}» tiene pocos registros o ninguno en estas fechas: {{ periods | map('span') | list | listing(3) }}."
thin_last_months: >-
  «{{ data }}» tiene cerca de {{ ratio | change }} registros de lo esperable al final ({{ period | span }}).
  Muchos delitos se denuncian tarde, así que los últimos meses suelen estar incompletos.
level_break: >-
  De golpe, «{{ data }}» pasa a tener {{ ratio | change }} registros al mes ({{ period | span }}). Un salto así
  suele indicar un cambio en la forma de registrar.
category_break: >-
  En «{{ data }}», el peso de algunas categorías se triplicó o cayó a un tercio de golpe, lo que suele indicar nuevas
  definiciones: {% for each in breaks[:4] %}«{{ each.category or 'sin categoría' }}» ({{ each.period | span }})
  {{- ', ' if not loop.last }}{% endfor %}{{ ' y otras' if breaks[4:] }}.
duplicate_rows: >-
  En «{{ data }}» hay {{ rows | count_of('fila') }} ({{ share | percent }}) con la misma hora, lugar y tipo que otra.
  Una fila así puede ser una copia, u otra víctima de un mismo incidente. Se contaron todas las filas.
doubled_months: >-
  Muchas filas de «{{ data }}» son copias de otras ({{ period | span }}), como ocurre cuando dos descargas se superponen.
default_times: >-
  El {{ share | percent }} de las filas de «{{ data }}» marca la medianoche o el mediodía, lo que suele indicar que no se sabía la hora.
clock_without_pm: >-
  En «{{ data }}»{% if period %} ({{ period | span }}){% endif %} casi ninguna hora es posterior al mediodía.
  El archivo parece haber perdido las marcas de a. m. y p. m. Pídalo de nuevo con un reloj de 24 horas.
clock_changed: >-
  En parte de «{{ data }}» ({{ period | span }}), el patrón diario va unas {{ hours | abs }} horas más
  {{ 'tarde' if hours > 0 else 'temprano' }} que en los demás meses, como cuando solo algunos registros usan la hora universal.
  Pida un solo archivo en hora local.
clock_unmarked_utc: >-
  El patrón diario de «{{ data }}» es raro: las horas más tranquilas son de {{ '%02d:00 a %02d:00' % (start, end) }}, y no la madrugada.
  Puede que use la hora universal en vez de la local.
clock_marked_utc: >-
  El patrón diario de «{{ data }}» es raro: al pasarlo a la hora local, las horas más tranquilas son de
  {{ '%02d:00 a %02d:00' % (start, end) }}, y no la madrugada. Puede que ya estuviera en hora local.
clock_empty_evening: >-
  El patrón diario de «{{ data }}» es raro: al pasarlo a la hora local, casi no hay nada al final de la noche.
  Puede que ya estuviera en hora local.
clock_odd_but_declared: >-
  En «{{ data }}», las horas más tranquilas son de {{ '%02d:00 a %02d:00' % (start, end) }}, y no la madrugada, como ocurre con la
  hora universal. La auditoría declara que es hora local, y todo resultado por horas depende de eso.
possible_downgrading: >-
  Donde hubo {{ shortfall | number }} casos menos de {{ say('quoted_label', label=label) }}, hubo {{ excess | number }} de más en
  {{ '«' ~ categories | map('default', 'sin categoría', true) | join('», «') ~ '»' if categories else 'los demás registros' }}.
  Puede que algunos delitos se hayan registrado como otros menos graves.
all_police_generated: >-
  «{{ data }}» registra actividad policial. Muestra dónde buscaron los agentes tanto como dónde ocurrieron los hechos.
police_generated: >-
  Cerca del {{ share | percent }} de las filas de «{{ data }}» son de tipos que la policía suele descubrir por su
  cuenta, como las drogas{{ ', aunque la auditoría las describe como denuncias del público' if is_misdescribed }}.

cap_late_reports: En los últimos meses faltan las denuncias tardías, lo que podría explicarlo.
cap_recording_breaks: Los registros dan un salto brusco, que puede ser un cambio en la forma de registrar.
cap_duplicates: Algunos registros están repetidos, lo que podría explicarlo.
cap_default_times: Muchas horas se pusieron de forma automática, así que el conteo por horas no es confiable.
cap_time_of_day: Las horas parecen estar mal, así que no se pueden separar las que se pidieron.
cap_missing_locations: Cambió la proporción de registros sin ubicación, lo que podría explicarlo.
cap_downgrading: Otra categoría subió en una cantidad parecida, así que quizá solo se cambió el nombre de los delitos.
cap_tainted_periods: La auditoría declara dudas sobre cómo se llevaron los registros de esa época.
remedy_true_clock: Se necesitan las horas locales verdaderas.
remedy_check_records: Se necesita una revisión externa de cómo se registraron los delitos.

truncated_export: >-
  «{{ data }}» parece estar cortado: un archivo tiene exactamente {{ rows | number }} filas, un límite común al exportar.
  No se saca ninguna conclusión que dependa de él.
cap_truncation: >-
  El archivo de «{{ data | join('» y de «') }}» parece estar cortado, y nadie sabe qué filas se perdieron.
remedy_whole_export: Se necesita el archivo completo, o el número de filas según quien lo publica.
barred_short: No se puede saber
barred_besides: Esto excluye lo que depende de «{{ data | join('» y «') }}», que parece estar cortado.
