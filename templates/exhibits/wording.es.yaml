question_exhibits: ¿Qué muestran las tablas de la auditoría?
exhibit_short: "«{{ measure | sentence_case }}»: {{ figure }}"
exhibit_in_brief: >-
  «{{ title | truncate(80) | sentence_case | trim(".") }}». «{{ measure | sentence_case }}»: {{ figure }} en conjunto
  {%- if is_met is not none %}, lo que {{ "cumple" if is_met else "no cumple" }} la norma{% endif %}
  {{- "; " ~ ends if ends }}.
exhibits_more: El informe tiene {{ count | count_of("tabla") }} más.
exhibit_value:
  share: "{{ value | percent }}"
  fine_share: "{{ value | fine_percent }}"
  amount: "{{ value | measurement }}"
exhibit_row: >-
  {% for each in row.by %}{{ "«" ~ each ~ "»" if each is string else each | span }}{{ ", " if not loop.last }}{% endfor %} ({{ row.figure }})
exhibit_ends: >-
  {% if not lowest %}el máximo fue en {{ say("exhibit_row", row=highest) }}
  {%- elif highest.figure | string == lowest.figure | string %}{{ highest.figure }} en todas las filas que tienen nombre y cifra
  {%- else %}{{ "entre las filas comparadas, " if has_gaps }}el máximo fue en {{ say("exhibit_row", row=highest) }} y el mínimo en
  {{ say("exhibit_row", row=lowest) }}{% endif %}
