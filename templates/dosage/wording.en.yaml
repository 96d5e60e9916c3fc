chapter:
  dosage: Was the system used?

dosage_short:
  used: Used
  partly_used: Partly used
  hardly_used: Hardly used
  cannot_tell: Cannot tell
dosage_visits: >-
  The log shows a patrol at {{ visited | number }} of {{ issued | count_of('prediction') }}
  ({{ (visited / issued) | percent }}).
dosage_patrols: >-
  The log shows {{ patrols | count_of('patrol') }} in {{ days | count_of('day') }}
  {%- if issued %}, against {{ issued | count_of('prediction') }}{% endif %}.
dosage_passes: >-
  A stay of under {{ say('dosage_length', seconds=seconds) }} is not a visit, and the log has {{ passes | count_of('such stay') }}.
dosage_parked: >-
  This leaves out {{ entries | count_of('logged stay') }} at {{ places | listing(3) }}, where cars are parked.
dosage_least_visit: A stay that is known to have lasted under {{ say('dosage_length', seconds=seconds) }} is no visit.
dosage_length: "{{ seconds | count_of('second') if seconds % 60 else (seconds / 60) | count_of('minute') }}"
dosage_minutes: Those visited got {{ minutes | count_of('minute') }} of patrol on average.
dosage_no_credit: With so little use, crime figures can show neither that it works nor that it fails.
dosage_unplaced: Another {{ patrols | count_of('patrol') }} had no place, and could have been {{ 'a visit' if patrols == 1 else 'visits' }}.
dosage_may_be_cut_short: The log covers only part of the period, and may be incomplete.
dosage_part_only: It covers {{ days | number }} of the {{ of | number }} days.
dosage_gauge: "{{ share | percent }} visited"
dosage_missing: >-
  {% if obstacle in ('no_predictions', 'undated_predictions', 'none_in_window') %}
  It needs the predictions' dates and places, to see what share was visited.
  {% elif obstacle == 'no_places' %}It needs the place of each patrol and the size of each box.
  {% else %}It needs a log for the whole period, with the place of each patrol.{% endif %}

dosage_obstacle:
  log_misses_window: The log does not reach the dates being judged.
  no_predictions: The predictions themselves were not supplied, so the share that were visited is unknown.
  undated_predictions: The predictions have no dates of their own, so patrols cannot be matched to them.
  no_places: The patrols have no places that can be matched to the predictions, or the boxes have no size.
  none_in_window: No prediction was live in this period, so there was none to visit.

dosage_cap_unused: >-
  The system was hardly used, so a change cannot be credited to it, and a lack of change is no test of it.
dosage_hardly_used: >-
  With so little use, a change in crime cannot be credited to the system. Nor would a lack of change
  show that it fails when it is used.
dosage_log_is_short: >-
  The log has entries only for {{ period | span }}. Either use was limited to those dates or records are
  missing. If the log is complete, give its dataset a period.
dosage_untimed: "{{ share | percent | sentence_case }} of patrols have no usable end time, and are left out of the minutes."
dosage_long: >-
  {{ share | percent | sentence_case }} of the minutes come from entries of over four hours, which may be
  parked cars or entries left open.

dosage_detail: >-
  {% if found.in_window %}Patrols were logged on {{ found.days_with_patrols | count_of('day') }}.{% endif %}
  {% if found.mean_minutes_in_window is not none %}A patrol lasted {{ found.mean_minutes_in_window | count_of('minute') }}
  on average, and half lasted {{ found.median_minutes_in_window | number }} or less.{% endif %}
  {% if found.in_window and found.patrols_in_boxes is not none %}
  {% if found.patrols_in_boxes == found.in_window %}{{ 'It was' if found.in_window == 1 else 'All were' }}
  {% else %}Of the {{ found.in_window | number }}, {{ found.patrols_in_boxes | number }}
  {{ 'was' if found.patrols_in_boxes == 1 else 'were' }}{% endif %} in a flagged place at the flagged time
  {{- ' for long enough to count' if found.passes }}.{% endif %}
  {% if found.minutes_per_visited %}Adding up its patrols, a prediction that was visited got
  {{ found.minutes_per_visited | count_of('minute') }} on average.
  Spread over every prediction, that is {{ found.minutes_per_prediction | count_of('minute') }} each.{% endif %}
  {% if found.obstacle and found.share_visited.why != found.answer[0] %}{{ found.share_visited.why }}{% endif %}
dosage_chart_title: >-
  {% if is_share %}The share of predictions visited {{ 'was' if least == most else 'ran from ' ~ least | percent ~ ' to' }}
  {{ most | percent }}{% if least != most %}, {{ step }} by {{ step }}{% endif %}
  {% else %}No {{ step }} had more than {{ most | count_of('logged patrol') }}{% endif %}
dosage_chart_alt: A bar for each {{ step }}, {{ window | span }}. {{ title }}.
dosage_chart_note: Each bar is a full count from the log for one {{ step }}. The first and last may cover only part of one.
dosage_axis: "{{ 'Predictions visited' if is_share else 'Patrols' }}"

# Crime by minutes of patrol
dose_pattern:
  fewer: >-
    Yes. Allowing for earlier crime, areas had {{ dose.bands[-1].ratio.value | change }} cases in the {{ dose.step }}s
    with most patrol than in those with least.
  more: >-
    No. Allowing for earlier crime, areas had {{ dose.bands[-1].ratio.value | change }} cases in the {{ dose.step }}s
    with most patrol than in those with least. That is also what is seen when patrols follow trouble.
  no_clear_pattern: >-
    No clear link shows. That leaves the size of any effect open, and says nothing against an effect that all the
    treated areas shared.
  cannot_tell: This cannot be told. {{ dose.reason }}
dose_no_experiment: >-
  This is not an experiment, and it decides no verdict. No one drew lots for the minutes: areas get more patrol
  because of their crime. The comparison allows for the crime that each had on record before that {{ step }}. It cannot allow
  for trouble that officers saw coming or were called to, which makes patrol look worse than it is, or for officers
  having more time in quiet spells, which makes it look better. Cases are rounded to the nearest 5.
dose_needs_lengths: It needs a log of these dates that gives the length of nine patrols in ten.
dose_too_small: >-
  It needs at least {{ areas }} treated areas, and {{ periods }} whole periods of crime records both before and during the log.
dose_all_alike: The treated areas all had about the same minutes of patrol.
dose_too_few_events: It needs at least {{ fewest }} cases at each level of patrol.
