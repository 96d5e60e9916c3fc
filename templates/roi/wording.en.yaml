chapter:
  roi: Was it worth the cost?

roi_verdict:
  paid_off: Benefits exceeded costs
  paid_off_unless_moved: Yes, unless crime moved
  savings_cover_cost: Stated savings cover it
  may_have_paid_off: Possibly
  did_not_pay: Costs exceeded benefits
  not_shown: Not shown
  no_cost: Cannot tell

# The answer
roi_cost: >-
  {% if is_yearly %}It costs {{ cost | money(currency) }} over one year
  {%- elif yearly and yearly | round == cost | round %}It costs {{ cost | money(currency) }} a year
  {%- elif yearly %}It costs {{ yearly | money(currency) }} a year, and cost {{ cost | money(currency) }} in this period
  {{- ' with staff time' if counts_time }}
  {%- else %}It cost {{ cost | money(currency) }}{% endif %}
  {%- if saved %}, against {{ saved | money(currency) }} of stated savings in
  {{ 'cash and time' if has_cash and has_time else 'cash' if has_cash else 'time' }}{% endif %}
  {%- if is_discounted %} ({{ 'both ' if saved }}discounted){% endif %}.
  {% if is_yearly and yearly and yearly | round != cost | round %}Each later year costs {{ yearly | money(currency) }}.{% endif %}
roi_saving_alone: >-
  It is said to have
  {% if cash %}saved {{ cash | money(currency) }}{{ ' and' if hours or time else '.' }}{% endif %}
  {% if hours %}freed {{ hours | count_of('officer hour') }}{{ ', worth ' ~ time | money(currency) if time }}.
  {% elif time %}freed officer time worth {{ time | money(currency) }}.
  {% elif not cash %}saved nothing.{% endif %}
  That is a saving, not a return.
roi_no_cost: No cost was given, so no return can be worked out.
roi_unpriced_costs: The hours spent were given no price, so no return can be worked out.
roi_balance: >-
  {% if is_harm %}The rise in crime cost society about {{ social | roughly(currency) }}{{ '' if is_net else ', if none came from elsewhere' }}.
  {% else %}The crime prevented is worth about {{ social | roughly(currency) }} to society{{ '' if is_net else ', if none moved elsewhere' }}.{% endif %}
  Net benefit: {{ net.value | roughly(currency) }} (likely range: {{ net | money_range(currency) }}).
roi_unless_moved: >-
  {{ 'It' if is_firm else 'At our best estimate, it' }} paid for itself unless
  {{ 'all' if share >= 0.995 else 'any' if share < 0.005 else 'over ' ~ share | percent }} of the
  {{ labels[0] if labels | length == 1 else 'crime' }} it prevented moved elsewhere.
  Net benefit if none did: {{ net.value | roughly(currency) }} (likely range: {{ net | money_range(currency) }}).
roi_unpriced_change: >-
  There were about {{ change | abs | number }} {{ 'fewer' if change > 0 else 'more' }} cases of
  {{ label }} than expected, but no price was put on them.
roi_none_counted: >-
  {% if is_mismatch %}Crime was measured over a different period, so no saving from it is counted.
  {% elif may_have_moved %}Crime may just have moved next door, so no saving is counted.
  {% elif may_have_moved_in %}Crime may just have moved in from next door, so no loss is counted.
  {% elif is_measured %}No overall fall in crime was shown, so none is counted.
  {% else %}Its effect on crime was not measured.{% endif %}
roi_break_even: >-
  To pay for itself, it must prevent {{ [needed, 1] | max | count_of('case') }} of {{ label }}.
  {% if place == 'above' %}It very likely prevented fewer.
  {% elif place == 'within' %}The records cannot tell whether it did.
  {% elif place == 'below' %}The count fell by more, but perhaps for other reasons.{% endif %}
roi_rise_left_out: "{{ labels | listing(3) | sentence_case }} rose, and that harm is not counted here."

roi_condition: >-
  The social value, and every figure that follows from it, holds only if the crime did not move elsewhere.
  {% if cautious_share is not none %}At the low end of the likely range, the gain is gone if
  {{ cautious_share | percent }} of it moved.{% endif %}
roi_ratio: >-
  The benefit-cost ratio is {{ ratio.value | number }}
  {%- if ratio.low is not none %} (likely range: {{ ratio.low | number }} to {{ ratio.high | number }})
  {%- else %}, on the stated savings alone{% endif %}; above 1, the benefits exceed the costs.
roi_budget: >-
  In cash alone, the agency is {{ amount | money(currency) }} {{ 'worse' if is_cost else 'better' }} off.
roi_cost_each: >-
  Each crime prevented cost about {{ cost.value | roughly(currency) }} (likely range: {{ cost | money_range(currency) }}).
roi_sensitivity: >-
  {% if differ %}The answer changes under {{ differ }} of {{ tried | count_of('other assumption') }} tried.
  {% else %}The answer is the same under {{ 'the one other assumption' if tried == 1 else 'the ' ~ tried ~ ' other assumptions' }} tried.{% endif %}

roi_gauge_ratio: ← loss · gain →
roi_gauge_break_even: >-
  break-even is {{ share | percent }} of the {{ expected | number }} expected
  {{ 'in these areas and next door' if is_net }}

roi_remedy_records: >-
  It needs crime records from before and after launch{{ '' if has_price else ', and a price for each kind of crime' }}.
roi_remedy_period: It needs costs and crime records that cover the same period.
roi_remedy_price: It needs a price for each kind of crime.
roi_remedy_effect: It needs firm evidence of what the system did to crime overall.

# Why a change in crime is counted, or is not
roi_standing:
  fell: >-
    {% if is_net %}The fall is established, net of any crime that moved next door.
    {% elif spillover == 'not_tested' %}The fall is established in the treated areas. There is no net figure, so any crime that
    moved next door has not been taken off.
    {% else %}The fall is established in the treated areas, and only that is counted. The neighbouring areas
    {{ 'fell too' if spillover == 'diffusion' else 'show no clear rise' }}, but the figure that includes them is less sure.{% endif %}
  rose: >-
    The rise is established {{ 'with the neighbouring areas included' if is_net else 'in the treated areas' }},
    and counts against the system.
  may_have_moved: >-
    It fell in the treated areas but clearly rose next door, and no overall fall is established, so
    it may only have moved. Nothing is counted.
  may_have_moved_in: >-
    It rose in the treated areas but clearly fell next door, and no overall rise is established, so
    it may only have moved. Nothing is counted.
  no_comparison: With no area to compare with, no change can be put down to the system. Nothing is counted.
  not_established: The verdict is “{{ say('verdict', case=verdict) | lower }}”, so nothing is counted.
  no_estimate: The records allow no estimate of the change.
  no_data: The system's effect on crime was not measured.
  overlaps: It may count the same events as {{ other }}, so it is left out.
  other_period: >-
    It was measured for {{ period | span }}, which is not the period of the costs. An effect is never
    stretched or cut to fit.
  withheld: The exact counts are withheld for privacy, so no change in crime is priced.
roi_unpriced: No price was put on a crime.
roi_free: The cost is zero, so there is no ratio.

# Warnings
roi_not_crime: >-
  A price was given for {{ label }}, but it is not used. Process and control outcomes, and those
  that were meant to rise, are not crimes to be prevented.
roi_not_an_outcome: >-
  No outcome is named “{{ name }}”, so its price gives a break-even figure alone.
  {% if nearest %}The nearest outcome is “{{ nearest }}”.{% endif %}
roi_unseen_months: >-
  For part of the period, {{ label }} was not followed in every treated area. The costs of that
  time are counted, but any effect then is not.
roi_separate_files: >-
  The priced outcomes come from different files or columns. They are added up as separate events,
  which is wrong if one includes another.

# What was decided without being told
roi_one_year: No period of use was given, so recurring amounts are counted for one year.
roi_period_cut: Costs are counted for {{ period | span }}, to end when the evaluation does.
roi_not_discounted: No discount rate was given. None is applied, since the answer is the same at 3% and 7%.
roi_risk_removed: >-
  Homicides are priced in their own right, so the risk of homicide is taken out of the prices of
  other crimes.

# Sources
roi_table_source: >-
  {{ table }}: {{ citation }}. Its figures come from {{ taken_from }}.
  They were {{ '' if is_checked else 'not ' }}checked against the original.
roi_us_cpi: >-
  Prices are converted with the US Bureau of Labor Statistics' consumer price index (CPI-U), from a
  copy that was not checked against the original.
  {% if is_held %}It ends in {{ last }}, and later years are taken to have that year's prices.{% endif %}
roi_own_index: Prices are converted with the index that the spec gives.

roi_scenario_own: As in this audit
roi_scenario_table: Prices from {{ table }}
roi_scenario_no_homicide: Without homicide or its risk
roi_scenario_tangible: Without pain and suffering
roi_scenario_neither: Without homicide, pain or suffering
roi_scenario_rate: "{{ 'Discounted at ' ~ (rate | percent) if rate else 'Not discounted' }}"

roi_kind:
  cash: Cash
  time: Staff time
  false_alarms: Time on false alarms

roi_figure_title: >-
  Breaking even takes {{ [crime.break_even, 1] | max | count_of('fewer case') }} of {{ crime.label }},
  {% if crime.break_even > crime.difference.high %}and it very likely prevented fewer
  {% elif crime.break_even >= crime.difference.low %}and the records cannot tell whether it prevented so many
  {% elif crime.is_counted %}and very likely it prevented more
  {% else %}and the gap is larger, but not shown to be the system's doing{% endif %}
roi_figure_alt: >-
  Break-even lies between {{ needed | min | number }} and {{ needed | max | number }} cases, depending on
  the assumptions. The likely range of cases fewer than expected runs from
  {{ crime.difference.low | number }} to {{ crime.difference.high | number }}.
roi_figure_note: >-
  Each mark is the number that would repay the cost, less savings, from this crime alone. The band
  is the likely range of what was found, and the dashed line the best estimate. Below zero is a rise.
roi_figure_column: {assumption: Assumption, needed: Cases fewer needed to break even}
roi_figure_axis: Cases fewer than expected{{ ', with neighbouring areas' if crime.is_net }}

# Targets
target_count: >-
  The target for {{ label }} was {{ target | change }}.
  {% if ratio is none %}No before-and-after figure can be given to set against it.
  {% else %}
  {% if plain.period %}The count went from {{ before | number }} ({{ plain.period | span }}) to
  {{ after | number }} ({{ period | span }}),{% else %}Comparing equal spans on either side of each wave's start gives{% endif %}
  {{ 'which is' if plain.period }} {{ ratio | change }}{{ '' if plain.is_same_length else ' for the length of time' }}. That
  {{ 'meets' if is_met else 'falls just short of' if ratio | change == target | change else 'falls short of' }} the target.
  {{ 'The two counts are from different seasons, since the records do not go back far enough.' if plain.is_like_seasons is false }}
  The figure includes whatever would have
  happened anyway, which the evaluation tries to allow for.{% endif %}
target_design: >-
  The design ({{ say('design', case=design) | lower }}) is level {{ level }} of 5 on the Maryland scale
  of evidence, whose top level is a trial with places drawn by lot.
target:
  supported: "Yes"
  probably: Probably
  overstated: "No, by less"
  contradicted: "No"
  cannot_tell: Cannot tell
