question_exhibits: ¿Qué muestran las tablas de la auditoría?
exhibit_short: "«{{ measure | sentence_case }}»: {{ figure }}"
exhibit_in_brief: >-
  En la tabla «{{ title | truncate(80) }}», la cifra global de «{{ measure }}» es {{ figure }}
  {%- if is_met is not none %}, que {{ "cumple" if is_met else "no cumple" }} la norma{% endif %}.
  {% if ends %}Es {{ ends }}.{% endif %}
exhibits_more: El informe tiene {{ count | count_of("tabla") }} más.
exhibit_value:
  share: "{{ value | percent }}"
  fine_share: "{{ value | fine_percent }}"
  amount: "{{ value | measurement }}"
exhibit_ends: >-
  {% if highest.figure | string == lowest.figure | string %}{{ highest.figure }} en todas las filas que tienen nombre y cifra
  {% else %}más alta en «{{ highest.by }}» ({{ highest.figure }}) y más baja en «{{ lowest.by }}» ({{ lowest.figure }})
  {{- ", entre las filas que se pueden comparar" if has_gaps }}{% endif %}
