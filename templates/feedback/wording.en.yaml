chapter:
  feedback: Does it feed on its own predictions?

feedback_discovery: >-
  {% set ratio = found.ratio %}
  {% if ratio.value is none %}Cannot tell. {{ ratio.reason }}
  {% else %}{{ 'Yes.' if found.verdict == 'follows' else 'No clear sign.' }} While a place was flagged, the police
  made {{ ratio.value | number }} times as many records of their own for each report from the public as in
  unflagged places with a similar history (likely range {{ ratio.low | number }} to {{ ratio.high | number }}).{% endif %}
feedback_discovery_detail: >-
  While flagged, the boxes held {{ found.discovered_in_boxes | percent }} of the records that the police made, and
  {{ found.reported_in_boxes | percent }} of the public's reports. Boxes are drawn where records were
  already common, so the figure above allows for each place's history; without that it would be
  {{ found.unadjusted_ratio | number }}.
  {% if found.verdict == 'follows' %}Patrols that deter reported crime would give the same pattern.{% endif %}
feedback_narrowing: >-
  {% if found.ratio.value is none %}Cannot tell. {{ found.ratio.reason }}
  {% else %}{% set first, last = found.stretches[0], found.stretches[-1] %}
  {{ {'narrowed': 'Yes.', 'widened': 'No.', 'no_clear_change': 'No clear sign.'}[found.verdict] }} At first they were
  in effect spread over {{ first.effective_places | count_of('place') }}, and at the end over {{ last.effective_places | number }}.
  {% if found.ratio.low != found.ratio.high and found.ratio.low is not none %}The trend is {{ found.ratio.value | change }}{{ ' places' if found.ratio.value != 1 }}
  (likely range {{ found.ratio | between }}).{% endif %}
  {% if not 0.9 < last.per_day / first.per_day < 1.1 %}The number issued also changed, from
  {{ first.per_day | number }} a day to {{ last.per_day | number }}.{% endif %}{% endif %}
feedback_spread_title:
  narrowed: The predictions settled on fewer places
  widened: The predictions spread to more places
  no_clear_change: The spread of the predictions did not clearly change
feedback_spread_axis: Effective places
feedback_spread_alt: >-
  The effective number of places in each stretch of time:
  {{ stretches | map(attribute='effective_places') | map('number') | list | listing }}.
feedback_spread_note: >-
  Each bar is the number of places that, flagged equally often, would repeat as much as the predictions did.

feedback_found_follows: >-
  Records that officers make themselves, such as stops, pile up where the system points. If it learns from
  them, it partly confirms its own predictions, and looks more accurate on them than it is.
feedback_found_narrowed: >-
  The predictions settled on fewer places over time. Feedback would do that, but so would crime that
  became more concentrated, or a change of settings.

feedback_not_run: The check of whether “{{ data }}” feeds on its own patrols was left out. {{ why | join(' ') }}
feedback_needs_dates: It needs the date of each prediction.
feedback_too_long: It can take at most {{ most | number }} predictions, so give it a dataset of only the flagged places.
feedback_no_origins: It needs records that tell what the police found from what the public reported.
feedback_needs_days: It needs both kinds of record dated to the day.
feedback_needs_places: It needs both kinds of record placed precisely enough to match the boxes.
feedback_few_records: It needs at least 10 records of each kind both inside and outside the flagged boxes.
feedback_few_places: The records come from too few places to give a range.
feedback_few_days: It needs predictions from at least 12 different days.
feedback_no_repeats: For part of the period no place was flagged twice, so their spread cannot be measured.
feedback_sources: >-
  {% if discovered == reported %}Both kinds of record are from “{{ discovered }}”, told apart by the spec's filters.
  {% else %}The police's own records are from “{{ discovered }}”, and the public's from “{{ reported }}”.{% endif %}

feedback_urn:
  uncorrected: What the patrol finds
  with_reports: That, and the public's reports, half each
  corrected: What the patrol finds, corrected
