key_recorded: Recorded
key_expected: Expected without the system
key_usual_range: Usual range for one period
key_left_out: Left out
key_records_missing: Records missing
key_launch: Launch
key_no_alarm: No effect reported
key_false_alarm: False alarm

row_treated: "{{ 'Treated areas' if outcome.maryland_level > 1 else 'All areas' }}"
row_buffer: Neighbouring areas
row_net: Treated and neighbouring together
row_in_box: Inside the boxes
row_before_after: Plain before and after (not relied on)
row_method: This report's method
row_plain: Plain before and after

intervals_note: >-
  {% if is_first %}Each dot is an estimate, and its line is the likely range. A line that crosses
  “no change” does not show a change.{% else %}Lines are likely ranges.{% endif %}
ratio_as_times: "{{ 'the same' if ratio | number == '1' else ratio | number ~ ' times' }}"
times_alt: >-
  Each group's rate as a multiple of the {{ reference }} group's.
  {% for row in rows %}{{ row.label | sentence_case }}: {{ row.estimate.value | number }}. {% endfor %}
intervals_alt: >-
  {% for row in rows %}{{ row.label }}: {{ row.estimate.value | change }}
  {%- if row.estimate.low is not none %}, range {{ row.estimate | between }}{% endif %}. {% endfor %}

over_time_title: >-
  {{ outcome.label | sentence_case }}
  {%- if outcome.ratio.value is none %} over time, with no estimate of what to expect
  {% elif outcome.design == 'waves' %} over time, in all the areas that got the system
  {% elif outcome.ratio.high < 1 %} ran below what was expected after launch
  {{- ', but the cause is not settled' if outcome.verdict != 'fell' }}
  {% elif outcome.ratio.low > 1 %} ran above what was expected after launch
  {{- ', but the cause is not settled' if outcome.verdict != 'rose' }}
  {% else %} after launch did not clearly differ from what was expected{% endif %}
over_time_alt: >-
  Line chart of {{ outcome.label }} over {{ outcome.series | length }} periods, with the launch marked at
  {{ outcome.launch | day }}.
  {% if outcome.ratio.value is not none %}After it, {{ outcome.observed | number }} were recorded and
  {{ outcome.expected | number }} expected.{% endif %}
over_time_note: >-
  Events each {{ 'year' if outcome.design == 'single_dates' else {1: 'month', 3: 'quarter', 12: 'year'}[outcome.step_months] }}
  {{- ' on the dates of use' if outcome.design == 'single_dates' else ' in the treated areas' if outcome.maryland_level > 1 }}.
  {{ say('counts_rounded') if not outcome.is_citywide }}
  The verdict rests on the total after launch, not on any one period.
  {% if outcome.design == 'citywide' and outcome.expected %}The expected total is spread evenly over the periods.{% endif %}
  {% for event in marks %}Mark {{ loop.index }}: {{ event.name }}
  {%- if event in outcome.other_events %} ({{ event.period | span }}){% endif %}. {% endfor %}

places_title: >-
  {% if outcome.spillover == 'displacement' %}The count rose in neighbouring areas
  {% elif outcome.spillover == 'diffusion' %}The count fell in neighbouring areas
  {% elif outcome.spillover == 'no_clear_change' %}Neighbouring areas showed no clear change
  {% elif outcome.in_box %}The estimate is {{ outcome.ratio.value | change }} overall, and
  {{ outcome.in_box_ratio.value | change }} inside the boxes
  {% else %}The estimate is {{ outcome.ratio.value | change }}
  {%- if outcome.before_after %}, where a plain comparison gives {{ outcome.before_after.ratio.value | change }}{% endif %}{% endif %}

estimates_run: >-
  {% set least, most = values | min | change, values | max | change %}
  {{ 'is ' ~ least if least == most else 'runs from ' ~ least ~ ' to ' ~ most }}
time_main_row: The whole period
time_title: >-
  {% set values = outcome.by_time | map(attribute='ratio.value') | reject('none') | list %}
  At different times, the estimate {{ say('estimates_run', values=values) }}
nature_main_row: "{{ outcome.label | sentence_case }}"
nature_title: >-
  {% set rest = outcome.by_nature | selectattr('kind', 'eq', 'everything_else')
     | map(attribute='ratio') | rejectattr('value', 'none') | first | default(none) %}
  {% set values = outcome.by_nature | map(attribute='ratio.value') | reject('none') | list %}
  {% if rest is none %}Among its parts, the estimate {{ say('estimates_run', values=values) }}
  {% elif rest.high < 1 %}Other kinds of record fell in the same places
  {% elif rest.low > 1 %}Other kinds of record rose in the same places
  {% else %}Other kinds of record showed no clear change in the same places{% endif %}
robustness_main_row: The audit's own choice
robustness_title: >-
  {% set tried, agreeing = outcome.robustness.alternatives | length, outcome.robustness.agreeing %}
  {% if tried == 1 %}The one other reasonable choice {{ 'also shows' if agreeing else 'does not also show' }}
  {% elif agreeing == tried %}All {{ tried }} other reasonable choices also show
  {% else %}Of {{ tried }} other reasonable choices, {{ agreeing or 'none' }}
  also {{ 'show' if agreeing > 1 else 'shows' }}{% endif %}
  {{ 'a clear fall' if outcome.ratio.high < 1 else 'a clear rise' if outcome.ratio.low > 1 else 'no clear change' }}
  {%- set ratios = outcome.robustness.alternatives | map(attribute='ratio') | rejectattr('low', 'none') | list %}
  {%- for change, others in (
    ('a clear fall', ratios | selectattr('high', 'lt', 1) | list if outcome.ratio.high >= 1),
    ('a clear rise', ratios | selectattr('low', 'gt', 1) | list if outcome.ratio.low <= 1),
  ) if others is defined and others %}; {{ others | length }} {{ 'show' if others[1:] else 'shows' }} {{ change }}{% endfor %}

fake_launch_column: Fake launch
fake_launch_cell: "{{ ratio | change }}{{ ' (alarm)' if is_alarm }}"
fake_launches_title: >-
  On {{ check.launches | count_of('fake launch', 'fake launches') }}, this method raised
  {{ check.method_alarms | count_of('false alarm') if check.method_alarms else 'no false alarm' }};
  plain before and after raised {{ check.before_after_alarms or 'none' }}
fake_launches_alt: >-
  {% for method, ratios in methods.items() %}{{ method }}: the estimate
  {{ say('estimates_run', values=ratios | map('first') | list) }}. {% endfor %}
fake_launches_note: >-
  Each mark is a launch that never happened. A sound method raises a false alarm about one time in twenty.
  {% if check.widening >= 1.005 %}These were counted before the range was widened to allow for such misses.{% endif %}
  With nothing to find, this method's middle estimate was {{ middle | change }}.

row_contrast: "{{ arms[0] }} against {{ arms[1] }}"
arms_title: >-
  {% set values = outcome.arms.values() | map(attribute='ratio.value') | reject('none') | list %}
  Among the arms, the estimate {{ say('estimates_run', values=values) }}

event_study_title: >-
  {% set after = stretches | selectattr('first_month', 'ge', 0) | map(attribute='ratio.value') | list %}
  Event study: after launch, the gap from the baseline {{ say('estimates_run', values=after) }}
event_study_alt: >-
  {% for each in stretches %}From month {{ each.first_month }}: {{ each.ratio.value | change }}. {% endfor %}
event_study_note: >-
  The treated areas against the comparison areas in each
  {{ {1: 'month', 3: 'quarter', 6: 'half-year', 12: 'year'}[stretches[0].months] }}, set against
  their average before launch. Lines are 95% ranges.
  {% if is_selected %}Picking places for a bad spell makes a hump just before launch, which fades by itself.{% endif %}
  The chart plays no part in the verdict.
event_study_row: "{{ stretch.first_month | number }} to {{ (stretch.first_month + stretch.months) | number }}"
event_study_axis: Months from launch

map_title: >-
  {% set treated = outcome.areas | selectattr('role', 'eq', 'treated') | rejectattr('ratio', 'none') | list %}
  {% set reference = 'than expected' if outcome.areas | rejectattr('expected', 'none') | list else 'than before' %}
  {% if treated and 2 * treated | length >= outcome.area_counts.get('treated', 0) %}
  {% set fewer, more = treated | selectattr('ratio', 'lt', 1) | list | length, treated | selectattr('ratio', 'gt', 1) | list | length %}
  {% if fewer == treated | length or more == treated | length %}
  {{ 'The' if treated | length == 1 else 'Every' }} treated area shown had {{ 'fewer' if fewer else 'more' }} events {{ reference }}
  {% else %}Of the {{ treated | length | count_of('treated area') }} shown, {{ fewer or 'none' }} had fewer events
  {{ reference }} and {{ more or 'none' }} had more{% endif %}
  {% else %}Most treated areas have too few events to show a change of their own{% endif %}
map_alt: >-
  Map of {{ outcome.areas | length | count_of('area') }}, shaded by the change in {{ outcome.label }},
  with the treated areas outlined. {{ say('map_title', outcome=outcome) }}.
map_note: >-
  Events after launch against
  {{ 'those expected' if outcome.areas | rejectattr('expected', 'none') | list else 'the time before' }}.
  Single areas swing widely by chance, so no one area proves anything. {{ say('counts_rounded') }}
map_shade: >-
  {% if low is none %}Over {{ high | change }}{% elif high is none %}Over {{ low | change }}
  {% elif low < 1 < high %}Within {{ (high - 1) | percent }}
  {% elif high < 1 %}{{ (1 - high) | percent }} to {{ low | change }}
  {% else %}{{ (low - 1) | percent }} to {{ high | change }}{% endif %}
map_too_few: Too few events, or withheld
map_no_data: No data
map_shading: Shading
map_outline: Treated area
