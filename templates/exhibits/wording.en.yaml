chapter:
  exhibits: Exhibits

exhibit_total: All
exhibit_unknown: Unknown
exhibit_rare: Others, with under 8 records each
exhibit_no_area: Unknown or outside these areas
exhibit_not_met: not met
exhibit_no_value: {withheld: withheld, unknown: unknown}
none_known: There is no record with a known answer.
ends_before_start: >-
  In {{ rows | count_of("row") }} of “{{ data }}”, “{{ columns[-1] }}” is earlier than “{{ columns[0] }}”. The time
  between them is counted as unknown.

exhibit_caption: >-
  {{ exhibit.title | sentence_case }} (from “{{ exhibit.data }}”{% if exhibit.period %}, {{ exhibit.period | span }}{% endif %})
exhibit_detail: >-
  {% if cell.form == "share" and cell.value is not none %}{{ cell.count | number }} of {{ cell.known | number }}
  {%- if cell.unknown != 0 %};{% endif %}{% endif %}
  {% if cell.unknown != 0 %}{{ say("under_eight") if cell.unknown is none else cell.unknown | number }} unknown{% endif %}
exhibit_more_rows: Another {{ rows | count_of("row") }} can be read in tables/exhibits.csv.
exhibit_unmatched: No record at all matches “{{ measure }}”. Its filter may be spelt otherwise than the file.
exhibit_partial: The records cover only part of {{ labels | listing }}.
exhibit_rounded: >-
  Shares come from the rounded counts, and rows may not add up to the total.
  {% if has_standard %}Standards are judged before rounding.{% endif %}

exhibit_filtered: Only records in which {{ conditions | listing }} are counted.
exhibit_category: the category
exhibit_column: “{{ header }}”
exhibit_among: >-
  {{ column }} is {{ "not" if is_not }}
  {% for each in listed %}{{ "“" ~ each ~ "”" if each else "blank" }}{{ " or " if not loop.last }}{% endfor %}
exhibit_between: >-
  {{ column }} is {{ "not" if is_not }}
  {% if min and max %}from {{ min }} to {{ max }}{% elif min %}at least {{ min }}{% else %}at most {{ max }}{% endif %}
exhibit_elapsed:
  seconds: the seconds from “{{ first }}” to “{{ last }}”
  minutes: the minutes from “{{ first }}” to “{{ last }}”
  hours: the hours from “{{ first }}” to “{{ last }}”
  days: the days from “{{ first }}” to “{{ last }}”
exhibit_meaning:
  count: the number of records{% if subject %} in which {{ subject | listing }}{% endif %}.
  share: the share in which {{ subject | listing }}, of those where it is known.
  linked: the share with a match under the link “{{ subject }}”, of those where it is known.
  sum: the sum of {{ subject }}.
  mean: the average of {{ subject }}.
  median: the median, or middle value, of {{ subject }}.
exhibit_standard: >-
  The standard for “{{ measure }}” is
  {% if min and max %}from {{ min }} to {{ max }}{% elif min %}at least {{ min }}{% else %}at most {{ max }}{% endif %}.
  {% if is_met is not none %}Over all the records it was {{ "met" if is_met else "not met" }}.
  {% elif not met + missed %}It cannot be judged.{% endif %}
  {% if met + missed %}It was met in {{ met }} of the {{ (met + missed) | count_of("row") }}
  {{ "that can be judged" if unjudged else "of the table" }}.{% endif %}

question_exhibits: What do the auditor's tables show?
exhibit_short: "{{ measure | sentence_case }}: {{ figure }}"
exhibit_in_brief: >-
  {{ title | truncate(80) | sentence_case | trim(".") }}. {{ measure | sentence_case }}: {{ figure }} overall
  {{- " where it is known" if has_unknown }}
  {%- if is_met is not none %}, which {{ "meets" if is_met else "misses" }} the standard of
  {{ min ~ " to " ~ max if min and max else "at least " ~ min if min else "at most " ~ max }}{% endif %}
  {{- "; " ~ ends if ends }}.
exhibits_more: The report has {{ count | count_of("more table") }}.
exhibit_value:
  share: "{{ value | percent }}"
  fine_share: "{{ value | fine_percent }}"
  amount: "{{ value | measurement }}"
exhibit_label:
  period: "{{ span | span }}"
  area: "{{ 'area ' if label.isdigit() }}{{ label }}"
  column: "{{ heading ~ ' ' if label.isdigit() }}{{ label }}"
  year: "{{ label }}"
  hour: "{{ label }}"
  weekday: "{{ label }}"
exhibit_row: >-
  {{ row.by | join(", ") }}{{ " and " ~ row.ties | count_of("other") if row.ties }} ({{ row.figure }})
exhibit_ends: >-
  {% if among %}{{ {"shown": "of the rows not withheld", "whole": "of the complete periods", "named": "leaving out unknowns"}[among] }},{% endif %}
  {% if lowest and highest.figure | string == lowest.figure | string %}{{ highest.figure }} in each{{ " row" if not among }}
  {%- else %}highest for {{ say("exhibit_row", row=highest) }}
  {%- if lowest %} and lowest for {{ say("exhibit_row", row=lowest) }}{% endif %}{% endif %}
exhibit_chart: "{{ measure | sentence_case }}: {{ say('exhibit_ends', highest=highest, lowest=lowest, among=among) }}"
exhibit_alt: The table below holds the figures.
exhibit_chart_note: >-
  {% if is_grid %}Darker cells are higher.
  {% elif measure.has_standard %}The dashed line is the standard, and an orange bar misses it.{% endif %}
  {% if has_gaps %}Nothing is drawn where a figure is withheld or unknown.{% endif %}
  {% if most %}Only the {{ "first" if is_grid else "highest" }} {{ most }} rows are drawn.{% endif %}
