chapter:
  data: Can the data be trusted?

screen:
  missing_periods: Months with few or no records
  truncation: An export that was cut off
  late_reports: Last months thinned by late reports
  recording_breaks: Sudden changes in recording
  duplicates: Copies of the same record
  piles: Many records on one spot
  default_times: Times entered by default
  time_of_day: Times of day on the wrong clock
  missing_locations: Locations missing unevenly
  redrawn_areas: Areas redrawn or renumbered
  near_labels: Similar labels that were not counted
  downgrading: Offences recorded as lesser ones
  tainted_periods: Years when the agency was under investigation
  police_activity: Records that police activity created
screened:
  passed: Not found
  flagged: Found
  all: All of them
  not_run: Could not check

missing_months: "“{{ data }}” has few or no records for all or part of {{ periods | map('span') | list | listing(3) }}."
thin_last_months: >-
  The records of “{{ data }}” thin out in {{ period | span }}, with about {{ ratio | change }} than
  is to be expected. Crimes are often reported late, so the newest months tend to be incomplete.
  {{ 'Ending the period earlier would avoid this.' if is_used else 'The audit stops before then.' }}
level_break: >-
  From {{ period | span }}, “{{ data }}” suddenly has {{ ratio | change }} records a month. A step like that
  often marks a change in recording.
category_break: >-
  In “{{ data }}”, the share of some categories changed threefold at a stroke, which often marks new
  definitions: {% for each in breaks[:4] %}{{ each.category or 'none given' }} ({{ each.period | span }})
  {{- ', ' if not loop.last }}{% endfor %}{{ ' and others' if breaks[4:] }}.
duplicate_rows: >-
  “{{ data }}” has {{ rows | count_of('row') }} ({{ share | percent }}) with the same time, place and kind as another.
  Such a row may be a copy, or a further victim of one event. Every row was counted.
doubled_months: >-
  Many rows of “{{ data }}” are copies of others in {{ period | span }}, as happens when downloads overlap.
default_times: >-
  {{ share | percent }} of the rows of “{{ data }}” are timed at midnight or noon, which often means that the
  time was not known.
clock_without_pm: >-
  {% if period %}In some months of “{{ data }}” ({{ period | span }}), next to no time is after noon.
  {%- else %}No time in “{{ data }}” is after noon, or next to none.{% endif %} The export seems to have dropped AM and PM.
  Ask for it again with a 24-hour clock.
clock_changed: >-
  In {{ period | span }}, the daily pattern of “{{ data }}” runs about {{ hours | abs }} hours
  {{ 'later' if hours > 0 else 'earlier' }} than in its other months, as happens when only some records are in UTC.
  Ask for one export in local time, or leave those months out with “period”.
clock_unmarked_utc: >-
  The daily pattern of “{{ data }}” is odd: it is quietest from {{ '%02d:00 to %02d:00' % (start, end) }}, not before dawn.
  Its times may be in UTC. If so, add “clock: utc” to the dataset, and a “timezone”. If the publisher confirms that
  they are local, add “clock: local”.
clock_marked_utc: >-
  The daily pattern of “{{ data }}” is odd: moved from UTC, it is quietest from {{ '%02d:00 to %02d:00' % (start, end) }},
  not before dawn. Its times may have been local all along. If so, give the dataset “clock: local”.
clock_empty_evening: >-
  The daily pattern of “{{ data }}” is odd: moved from UTC, it has almost nothing late in the evening. Its times may have
  been local all along. If so, add “clock: local” to the dataset. If the publisher confirms UTC, add “clock: utc”.
clock_odd_but_declared: >-
  “{{ data }}” is quietest from {{ '%02d:00 to %02d:00' % (start, end) }}, not before dawn, as happens when times are in
  UTC. The spec says that they are local, and any result by hours rests on that.
reversals: >-
  “{{ data }}” has {{ rows | count_of('row') }} with a negative count. Such a row withdraws an earlier report, and was
  subtracted.
zero_coordinates: >-
  “{{ data }}” has {{ rows | count_of('row') }} with coordinates of zero, which stands for an unknown place.
piled_locations: >-
  {{ share | percent }} of the located rows of “{{ data }}” sit on {{ points | count_of('exact spot') }}. That
  often marks a police station or a district's centre, entered where the real place was unknown or hidden.
unplaced_by_period: >-
  In one quarter {{ worst | percent }} of the rows of “{{ data }}” have no location, against {{ usual | percent }}
  in a usual one.
unplaced_by_area: >-
  In one area {{ worst | percent }} of the rows of “{{ data }}” have no location, against {{ usual | percent }} in
  a usual one.
possible_downgrading: >-
  Where {{ label }} fell short by {{ shortfall | number }}, {{ categories | map('default', 'uncategorised records', true) | list | listing or 'the other records' }} ran
  {{ excess | number }} over. Offences may have been recorded as lesser ones.
tainted_period: >-
  {{ 'The years that the system learnt from overlap' if is_training else 'The records of “' ~ data ~ '” overlap' }}
  {{ 'a declared investigation or court order' if question == 'civil_rights_investigation' else 'a time of declared doubts about recording' }},
  in {{ period | span }}.
all_police_generated: >-
  “{{ data }}” records police activity. It shows where officers looked as much as where things happened.
police_generated: >-
  About {{ share | percent }} of the rows of “{{ data }}” are in categories that police mostly find for
  themselves, such as drugs{{ ', although the spec calls the data public reports' if is_misdescribed }}.

cap_late_reports: The last months are short of late reports, which could explain this.
cap_recording_breaks: The records take a sudden step, which may be a change in recording.
cap_duplicates: Some records are repeated, which could explain this.
cap_default_times: Many times were entered by default, so the hours counted are unreliable.
cap_time_of_day: The times of day look wrong, so the hours asked for cannot be picked out.
cap_missing_locations: The share of records with no location changed, which could explain this.
cap_downgrading: Another category rose by a like amount, so offences may only have been relabelled.
cap_tainted_periods: The spec declares doubts about how the records of this time were kept.
remedy_true_clock: It needs true local times of day. The finding on the data says how to get them.
remedy_check_records: It needs an outside check of how the offences were recorded.

months_title: >-
  {% set lost = screens.months | selectattr('phase', 'eq', 'left_out') | list | length %}
  “{{ data }}” has {{ 'records for every month' if not lost else (lost | count_of('month')) ~ ' with records missing' }}
months_alt: >-
  Line chart of the rows of “{{ data }}” in each of {{ months | length }} months, from
  {{ months | map(attribute='observed') | min | number }} to {{ months | map(attribute='observed') | max | number }} a month.
months_note: Rows of every category, by the month in which the event happened.

truncated_export: >-
  “{{ data }}” looks cut off: a file has exactly {{ rows | number }} rows, a common export limit. Nothing that
  rests on it gets a verdict. If it is whole, give the publisher's own count of its rows as total_rows.
cap_truncation: >-
  The export of “{{ data | join('” and of “') }}” looks cut off, and nobody knows which rows were lost.
remedy_whole_export: It needs the whole export, or the publisher's own count of its rows (total_rows).
barred_short: Cannot tell
barred_besides: This leaves out what rests on “{{ data | join('” and “') }}”, which looks cut off.
barred_yardstick: The export of “{{ data }}” looks cut off, so it is not used as a yardstick.
barred_parts: >-
  These parts of the audit rest on an export that looks cut off, so the report leaves out their figures:
  {% for path in paths %}{% set section, _, name = path.replace('_', ' ').partition('.') -%}
  “{{ name }}” under {{ section }}{{ '.' if loop.last else ',' }} {% endfor %}
