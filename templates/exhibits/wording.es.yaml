question_exhibits: ¿Qué muestran las tablas de la auditoría?
exhibit_short: "«{{ measure | sentence_case }}»: {{ figure }}"
exhibit_in_brief: >-
  «{{ title | truncate(80) | sentence_case | trim(".") }}». «{{ measure | sentence_case }}»: {{ figure }} en conjunto
  {{- " donde se conoce el dato" if has_unknown }}
  {%- if is_met is not none %}, lo que {{ "cumple" if is_met else "no cumple" }} la norma de
  {{ min ~ " a " ~ max if min and max else min ~ " como mínimo" if min else max ~ " como máximo" }}{% endif %}
  {{- "; " ~ ends if ends }}.
exhibits_more: El informe tiene {{ count | count_of("tabla") }} más.
exhibit_value:
  share: "{{ value | percent }}"
  fine_share: "{{ value | fine_percent }}"
  amount: "{{ value | measurement }}"
exhibit_label:
  period: el período de {{ span | span }}
  year: "{{ label }}"
  hour: la hora de las {{ label }}
  weekday: >-
    {{ {"Monday": "lunes", "Tuesday": "martes", "Wednesday": "miércoles", "Thursday": "jueves", "Friday": "viernes",
    "Saturday": "sábado", "Sunday": "domingo"}[label] }}
  area: "{{ 'la zona ' ~ label if label.isdigit() else '«' ~ label ~ '»' }}"
  column: "«{{ heading ~ ' ' if label.isdigit() }}{{ label }}»"
exhibit_row: >-
  {{ row.by | join(", ") }}{{ " y " ~ row.ties | count_of("fila") ~ " más" if row.ties }} ({{ row.figure }})
exhibit_ends: >-
  {% if among %}{{ {"shown": "entre las cifras publicadas", "whole": "entre los períodos completos", "named": "sin contar lo que no se sabe"}[among] }},{% endif %}
  {% if lowest and highest.figure | string == lowest.figure | string %}{{ highest.figure }} en cada {{ "caso" if among else "fila" }}
  {%- else %}el máximo fue en {{ say("exhibit_row", row=highest) }}
  {%- if lowest %} y el mínimo en {{ say("exhibit_row", row=lowest) }}{% endif %}{% endif %}
