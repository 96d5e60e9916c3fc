# Plans, departures from them, and loosened defaults.

chapter:
  registration: Was the plan fixed in advance?


plan_standing: >-
  {% set dated = standing.dated %}
  {% if standing.standing == 'no_plan' %}Retrospective: no plan was registered before the outcome was known.
  {% elif standing.standing == 'retrospective' %}Retrospective: the plan was signed on
  {{ standing.self_dated | day }}, after the outcome period began.
  {% elif standing.standing == 'self_dated' or not dated %}The plan is self-dated
  {{ standing.self_dated | day }}; nobody else vouches that it came before the outcome.
  {% else %}The plan was dated {{ dated.day | day }} by the
  {{ 'timestamp server' if dated.kind == 'timestamp' else 'witness' }} “{{ dated.name | truncate(70) }}”;
  {% if standing.outcome_start %}check that with auditkit verify.
  {% else %}the audit has no outcome period to set that against.{% endif %}{% endif %}

choices_tried: "{{ count }} sets of choices were tried."

changed_after_results: "Changed after a result had been seen: {{ subjects | listing(4) }}."

plan_departures: >-
  {% set named = (briefs | unique | list)[:5] %}{% set rest = briefs | reject('in', named) | list %}
  Changed since the plan: {{ (named + ([rest | length | count_of('other setting')] if rest else [])) | listing }}.
plan_other_answer: As planned, “{{ planned.question }}” is answered “{{ planned.short }}”.
plan_brief: >-
  {{ {
    'primary': 'the primary outcome',
    'dates': 'the window of dates',
    'treated': 'the treated areas',
    'deployment': 'the design of the trial',
    'method': 'auditkit’s method',
    'outcomes': 'other outcomes',
    'data': 'which records are used',
    'timezone': 'the time zone',
    'system': 'the system’s name',
    'forecasts': 'the test of the predictions',
    'dosage': 'the measure of use',
    'exposure': 'the measure of who bore it',
    'error_costs': 'the costs of errors',
    'roi': 'how money is counted',
  }.get(topic, 'the ' ~ topic | replace('_', ' ')) }}

plan_changed: >-
  {% if planned %}The plan has “{{ planned }}”.{% else %}The plan does not set this.{% endif %}
  {% if used %}The audit has “{{ used }}”.{% else %}The audit leaves it out.{% endif %}
plan_list_changed: >-
  {% if added %}Added: {{ added | listing(40) }}.{% endif %}
  {% if dropped %}Dropped: {{ dropped | listing(40) }}.{% endif %}
plan_method_changed: >-
  The plan was registered with auditkit {{ version }}, which estimated effects on crime by another
  method. The change came with the program, and the spec cannot choose between them. Running the plan
  with that version gives the figures that it promised.
plan_not_run: >-
  The planned analysis could not be run on these records.
  {% if dropped %}It needs {{ dropped | listing }}, which the audit does not use.
  {% elif setting %}It fails at the setting {{ setting }}.{% endif %}
plan_outcome: >-
  {% if not outcome %}Not included.{% else %}{{ say('verdict', case=outcome.verdict) }}{% if outcome.ratio.low is not none %}:
  {{ outcome.ratio.value | change }}, with a likely range of {{ outcome.ratio | between }}{% endif %}.
  {{ outcome.role | sentence_case }} outcome{% if outcome.period %}, {{ outcome.period | span }}{% endif %}.{% endif %}

plan_term:
  otherwise: the setting {{ setting }}
  method: the method of estimating the effect
  system_name: the system
  timezone: the time zone
  deployment: the deployment
  deployment_start: the launch date
  deployment_end: the last day evaluated
  deployment_announced: the date of the announcement
  deployment_dates: the days of use
  deployment_areas: how the city is divided
  deployment_treated: the treated areas
  deployment_arms: the arms of the trial
  deployment_blocks: the pairs or blocks of the draw
  deployment_selection: how the areas were chosen
  outcomes: "the outcome{{ ' “' ~ name ~ '”' if name else 's' }}"
  outcomes_data: the records for “{{ name }}”
  outcomes_role: the role of “{{ name }}”
  outcomes_expect: the change expected in “{{ name }}”
  outcomes_target: the change promised in “{{ name }}”
  outcomes_nature: the categories counted as “{{ name }}”
  outcomes_time_since: the start of the baseline for “{{ name }}”
  outcomes_time_hours: the hours counted for “{{ name }}”
  outcomes_time_weekdays: the days of the week counted for “{{ name }}”
  outcomes_time_lag: the time left out after launch for “{{ name }}”
  outcomes_space_buffer: the neighbouring areas for “{{ name }}”
  outcomes_space_comparison: the comparison areas for “{{ name }}”
  data: "the records{{ ' “' ~ name ~ '”' if name }}"
  data_kind: the kind of records in “{{ name }}”
  data_origin: where the records in “{{ name }}” come from
  data_count_each: what counts once in “{{ name }}”
  data_period_start: the first day used from “{{ name }}”
  data_period_end: the last day used from “{{ name }}”
  data_allow_unusable: the share of “{{ name }}” that may be unusable
  error_costs_false_positive: the cost of a false alarm
  error_costs_false_negative: the cost of a miss
  roi_discount_rate: the discount rate

loose_unusable: up to {{ share | percent }} of “{{ name }}” may be unusable
loose_selection: >-
  the choice of areas is taken on the auditor's word as
  {{ 'random' if selection == 'random' else 'unrelated to crime' }}
loose_comparison: comparison areas picked by hand for {{ labels | listing(3) }}
loose_buffer: no check of whether {{ labels | listing(3) }} moved next door
loose_baseline: a baseline cut short for {{ labels | listing(3) }}

plan_deployment: >-
  {% if deployment.dates %}The system is judged on {{ deployment.dates | map('day') | list | listing }}.
  {% else %}The system is judged from {{ deployment.launch | day }}
  {% if deployment.end is none %}to the end of the records. With no last day fixed, someone could
  stop the trial when the figures suit them.{% else %}to {{ deployment.end | day }}.{% endif %}{% endif %}
  {% if deployment.waves %}It starts in {{ deployment.waves | length | count_of('wave') }}.
  {% elif deployment.arms %}It has {{ deployment.arms | length | count_of('arm') }}: {{ deployment.arms | list | listing }}.
  {% elif deployment.treated is none %}It covers the whole city.
  {% elif deployment.treated is sequence %}It covers {{ deployment.treated | length | count_of('area') }}:
  {{ deployment.treated | listing(20) }}.
  {% else %}It covers the areas that the terms below describe.{% endif %}
plan_outcome_aim: >-
  {{ {
    'primary': 'This is a primary outcome: the verdict rests on it.',
    'secondary': 'This is a secondary outcome.',
    'process': 'This shows whether the system is being used.',
    'control': 'This is a control: the system should not move it.',
  }[outcome.role] }}
  {% if outcome.target %}The promise is {{ (1 + outcome.target) | change }}.{% endif %}
plan_draw: >-
  {% if draw.kind == 'pairs' %}The busiest {{ 2 * draw.drawn }} of {{ draw.candidates | number }} areas were
  paired by their recent counts, and one of each pair was drawn by lot to get the system.
  {% elif draw.kind == 'blocks' %}
  {% set areas = draw.treated | length + draw.comparison | length %}
  {% if draw.blocks %}The busiest {{ areas | number }} of {{ draw.candidates | number }} areas were put in
  {{ draw.drawn | count_of('block') }} by their recent counts. Within each, lots
  {% elif draw.block_column %}The column “{{ draw.block_column }}” puts {{ areas | number }} areas in
  {{ draw.drawn | count_of('block') }}. Within each, lots
  {% else %}Among {{ areas | number }} areas, lots{% endif %}
  decided which {{ 'join each arm' if draw.arms else 'get the system' }} and which are the comparison.
  {% else %}In each area, {{ draw.share | percent }} of the days were drawn by lot for its boxes to be
  withheld from patrols: {{ draw.drawn | number }} of {{ draw.candidates | number }} in all.{% endif %}
  The seed was “{{ draw.seed }}”.
plan_is_late: >-
  {% if plan.registered >= start %}The outcome period began on {{ start | day }}, so this plan is retrospective.
  {% else %}The records used run to {{ plan.records_until | day }}, which is inside the outcome period.{% endif %}

power_no_records: >-
  No records were found for {{ label }}, so the plan cannot say how large a change it could show.
power_single_dates: >-
  A few single days can show only a very large change, and no figure is given for it.
power_short_history: >-
  There are too few records from before launch to say how large a change could be shown.
power_as_planned: >-
  {% set trial = power.as_planned %}
  In {{ trial.months | count_of('month') }}{% if trial.months != power.planned_months %} (the records
  cannot try all {{ power.planned_months }}){% endif %},
  {% if trial.detectable_reduction is none %}there would be too few events to show any fall.
  {% else %}the audit could show a fall of about {{ trial.detectable_reduction | percent }} or more.{% endif %}
power_needed: >-
  {% set trial, goal = power.as_planned, power.goal | percent %}
  {% set ways = [
    power.months_needed and power.months_needed > trial.months and power.months_needed | count_of('month'),
    power.areas_needed and power.areas_needed > trial.areas and power.areas_needed | count_of('area'),
    power.pairs_needed and power.pairs_needed | count_of('area') ~ ' drawn by lot from matched pairs',
  ] | select | list %}
  {% if trial.detectable_reduction is not none and trial.detectable_reduction <= power.goal %}That is
  enough to show a fall of {{ goal }}.
  {% elif ways %}To show a fall of {{ goal }}, it would need about {{ ways | join(', or about ') }}.
  {% else %}No size tried is enough to show a fall of {{ goal }}, up to
  {{ power.trials | map(attribute='months') | max }} months{% if trial.areas %} or
  {{ power.trials | map(attribute='areas') | max | count_of('area') }}{% endif %}.
  If the true change is that small, expect the answer “cannot tell”.{% endif %}
