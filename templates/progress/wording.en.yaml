chapter:
  progress: How is the award going?

progress_opening: >-
  This is report {{ look }} of {{ looks }}. It covers {{ period | span }}, in an award that runs from
  {{ award_period | span }}.
progress_count: "{{ 'about ' if is_rounded and count }}{{ count | decimals(0 if count == count | int else 1) }}"
progress_measure: >-
  {{ label | sentence_case }}: {{ this_period or "no count" }} in this period, and
  {{ to_date or "no count" }} to date{% if target is not none %}, against a target of {{ target | number }}{% endif %}.
  {% if is_met %}The target is met.
  {% elif is_met is none %}
  {% elif share_of_time == 1 %}The target was not met.
  {% else %}With {{ share_of_time | percent }} of the award's time gone, that is
  {{ "on course" if is_on_pace else "behind an even pace" }}.{% endif %}
  {{ note or "" }}
progress_counts: >-
  {{ label | sentence_case }}, where the system was used: {{ this_period or "no count" }} in this period
  {%- if same_period_last_year %}, against {{ same_period_last_year }} in the same period a year ago
  {%- if ratio is not none %} ({{ ratio | change }}){% endif %}{% endif %}.
  {% if previous_period %}The period before had {{ previous_period }}.{% endif %}
  {% if to_date %}The total since the launch is {{ to_date }}.{% endif %}
progress_spent: >-
  Cash costs{% if period %} for {{ period | span }}{% endif %} came to {{ spent | money(currency) }}
  {%- if award %}, or {{ (spent / award) | percent }} of the award of {{ award | money(currency) }}{% endif %}.
progress_budget: >-
  {{ name | sentence_case }}: {{ spent | money(currency) }} of a budget of {{ budget | money(currency) }}
  {%- if spent | round(2) > budget %}, which is {{ (spent - budget) | money(currency) }} over.
  {% elif projected and projected | round > budget %}. At this rate it will reach {{ projected | roughly(currency) }} by the end of the award.
  {% else %}.{% endif %}
progress_missing: >-
  Records are missing for {{ periods | map("span") | unique | list | listing }}, in whole or in part, so no
  count is given. The file runs from {{ covered.start | day }} to {{ covered.end | day }}.
progress_areas_left_out: The counts leave out {{ areas | count_of("area") }} with missing records.
progress_log_ends: The records stop on {{ end | day }}, before the period does.
progress_log_stale: The log may be out of date, or nothing may have been done since.
progress_records_end: >-
  The records for “{{ label | sentence_case }}” stop on {{ end | day }}. Add the later ones or, if there are none, give
  the dataset a period that runs to the end of this report's.
progress_other_days: The file's own periods do not begin when this one does, so the count is for {{ counted | span }}.
progress_too_coarse: The periods of “{{ data }}” are too long, or have no dates, so it cannot be counted for one report.
progress_cut_off: The file for “{{ data }}” was cut off at an export limit, so no count is given.
progress_no_reason: >-
  “{{ label | sentence_case }}” is behind its target, and no reason is given. Funders ask for one; add a note to the measure.
progress_looks: >-
  Each report is another chance to mistake luck for an effect. The likely ranges of the system's effect on crime are
  therefore widened, so that they allow for all {{ looks }} reports together.
progress_standing:
  met: Met
  missed: Not met
  on_pace: On course
  behind: Behind
  out_of_date: Records stop early
  unknown: –
