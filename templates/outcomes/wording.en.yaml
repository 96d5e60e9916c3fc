chapter:
  outcomes: Did crime change because of it?

# Verdicts
verdict:
  fell: Fell
  may_have_fallen: May have fallen
  rose: Rose
  may_have_risen: May have risen
  no_large_reduction: No large reduction
  cannot_tell: Cannot tell

# A label such as "officers trained" cannot rise or fall, but its count can.
outcome_named: "{{ 'the count of “' ~ label ~ '”' if label.endswith('ed') else label }}"
answer:
  fell: "{{ say('outcome_named', label=label) | sentence_case }} fell where the system was used."
  rose: "{{ say('outcome_named', label=label) | sentence_case }} rose where the system was used."
  may_have_fallen: >-
    {{ say('outcome_named', label=label) | sentence_case }}
    {{ 'may have fallen where the system was used.' if has_comparison else 'came in unusually low.' }}
  may_have_risen: >-
    {{ say('outcome_named', label=label) | sentence_case }}
    {{ 'may have risen where the system was used.' if has_comparison else 'came in unusually high.' }}
  no_large_reduction: >-
    There was no clear change in {{ say('outcome_named', label=label) }}, and the data rules out a fall of a fifth or more.
  cannot_tell: >-
    {% if has_comparison %}The data cannot tell whether {{ say('outcome_named', label=label) }} changed.
    {% else %}The data cannot tell whether the system changed {{ say('outcome_named', label=label) }}.{% endif %}
answer_counts: >-
  The count was {{ observed | number }}, against about {{ expected | number }} expected without the
  system: {{ ratio.value | change }} (likely range: {{ ratio | between }}).
answer_rate: >-
  The rate went from {{ rate.before | percent }} to {{ rate.after | percent }}, against about
  {{ rate.expected | percent }} expected without the system. As a count of cases, that is
  {{ ratio.value | change }} (likely range: {{ ratio | between }}).
few_cases: Before or after the launch, under 8 cases had one of the two results, which is too few to give a rate.
cap_more_unknown: The share of cases with no recorded result changed a good deal, which could itself move the rate.
no_buffer_for_rates: The areas next door are not tested for a rate.
answer_bare_counts: The count went from {{ before | number }} to {{ observed | number }}.
answer_detectable: >-
  {% if reduction is none or reduction >= 0.99 %}No fall, however large, would have shown reliably.
  {% else %}Only a fall of {{ reduction | percent }} or more would have shown reliably.{% endif %}
answer_displaced: >-
  The count rose next door, {{ 'though by less' if is_net_fall else 'so crime may only have moved' }}.
answer_not_net: The areas next door showed no clear rise.
answer_arms: >-
  {{ label | sentence_case }}, by each way of using the system.
  {% for arm in arms[:4] %}“{{ arm.name }}”: {{ say('verdict', case=arm.verdict) | lower }}
  {%- if arm.ratio.value is not none %} ({{ arm.ratio | between }}){% endif %}. {% endfor %}
  {% if arms[4:] %}The chapter gives {{ arms[4:] | length }} more. {% endif %}All together:
answer_all_arms: >-
  {% if ratio.value is none %}no figure can be given.
  {% else %}{{ ratio.value | change }} (likely range: {{ ratio | between }}).{% endif %}
short_depends_on_arm: It depends on how it was used
answer_several: >-
  {% for each in outcomes[:5] %}{{ each.label | sentence_case }}:
  {{ say('verdict', case=each.verdict) | lower }}{% if each.ratio.value is not none %}
  ({{ each.ratio | between }}){% endif %}. {% endfor %}
  {% if outcomes[5:] %}The chapter gives {{ outcomes[5:] | length }} more.{% endif %}

# Why there is no estimate, or no firmer verdict
no_target_areas: No treated area has usable records.
short_history: There are too few records from before the launch to say what was normal.
no_periods_after: There is no complete period of records after the launch.
no_events_before: Nothing was recorded before the launch, so there is no level to compare with.
few_comparison_areas: Too few areas without the system are left to compare with.
no_comparison_events: The areas without the system have no events to compare with.
unbounded_interval: So little was recorded before the launch that any change is possible.
no_whole_period: No whole period of the records lies between the launch, with any lag, and the end.
only_gaps: The records are missing for the whole time before the launch, or the whole time after.
few_earlier_occasions: >-
  The records hold {{ years | count_of('earlier year') }} of the same dates, and it takes three to
  know how much they vary.
too_few_events: That is too few events for a verdict.
interval_too_wide: That range is too wide to show a change, or to rule out a large fall.
narrow_margin: The range only just clears no change, and forecasts do miss by that much.
cap_no_comparison: With no area to compare with, something else could be the cause.
cap_discretion: The places were not chosen by a stated rule, so the choice itself could explain this.
cap_rate_in_picked_areas: The places were picked after a bad spell, so their rate may have moved back by itself.
cap_near_silence: Records of every kind all but stop there, which is either a steep fall or lost records.
cap_sparse_areas: Most areas have too few events to forecast well, and the result is close.
cap_yearly_steps: Yearly counts hide how quickly flare-ups fade, so this could be one fading.
cap_police_activity: These records come from police activity, so they may show only a change in that.
cap_several_outcomes: Among several primary outcomes, a result this strong could be luck.
cap_control_moved: >-
  The control outcome, {{ control }}, moved the same way, which points to another cause.

remedy_history: It needs records from further before the launch, ideally three years or more.
remedy_later_records: It needs records that run on past the launch.
remedy_missing_records: It needs the records that are missing from the files.
remedy_comparison: It needs counts from similar areas that did not have the system.
remedy_selection_rule: It needs the written rule by which the places were chosen.
remedy_areas_by_lot: It needs places that were picked by lot, or for reasons unrelated to crime.
remedy_monthly_counts: It needs the same counts by month.
remedy_public_reports: It needs a count of crimes reported by the public.
remedy_real_use: It needs a period in which officers act on the predictions.
remedy_finer_records: It needs records in shorter periods, or a longer deployment.
remedy_other_cause: It needs an account of what else changed in those areas.
remedy_boundaries: It needs records on one set of boundaries, or with coordinates.
remedy_more_events: It needs a longer trial or more areas in it, ideally chosen by lot.

# Designs
design:
  forecast: Forecast from each area's history
  few_areas: Forecast from each area's history, with few areas to compare with
  random: Areas assigned at random
  natural_experiment: Areas assigned for reasons unrelated to crime
  waves: Roll-out in waves
  citywide: Whole city against its own past
  single_dates: The same dates in earlier years
  two_totals: Two totals
  rate: A rate, against its change in other areas
  citywide_rate: A rate, against its own past
design_method:
  rate: >-
    We ask what the rate would have been had its odds changed as they did in the areas without the system.
    The range allows for chance, and for how much the rate differs from area to area and from month to month.
    Events whose result is blank are left out.
  citywide_rate: >-
    We compare the rate since the launch with the rate before it. The range allows for chance and for its
    swings from month to month. That shows whether it changed, but not what caused it. Recent cases have
    also had less time to reach a result.
  forecast: >-
    We forecast how many events the treated areas would have had anyway. The forecast uses their own
    history, how quickly flare-ups usually fade in this city, and what happened elsewhere in the same
    months. Where events are not sparse, it is averaged with a synthetic control: a blend of areas that
    used to rise and fall with the treated ones. We report an effect only when the real count falls
    outside the range by which such forecasts normally miss. The method joins standard parts (empirical
    Bayes shrinkage, synthetic difference-in-differences and a negative binomial test) and is not itself
    a published estimator.
  few_areas: >-
    We forecast how many events the treated areas would have had anyway, from their own history and
    from the few areas without the system. So few areas say little about how far a forecast misses,
    so the range leans on the years before the launch, and is wide.
  random: >-
    Chance decided which areas got the system, so we compare their change with the change in the
    other areas. The range comes from redrawing the assignment many times, or from a model of the
    counts, whichever is wider.
  natural_experiment: >-
    The spec states that crime played no part in choosing the areas, so we compare their change with
    the change in the other areas. The range comes from redrawing the assignment many times, or from
    a model of the counts, whichever is wider. The result stands or falls with
    that statement.
  waves: >-
    Each wave is compared with areas that did not yet have the system, and the waves are then added
    up. Where places were picked for their crime, each wave is followed for a year, against a forecast
    from its own history.
  citywide: >-
    We compare the change since the launch with the same city's changes in earlier years. That shows
    whether it was unusual, but not what caused it.
  single_dates: >-
    We compare the dates of use with the same dates in earlier years. Last year alone would mislead,
    since operations tend to follow a bad year. This shows whether the count was unusual, but not
    what caused it.
  two_totals: >-
    There is one total from before the launch and one from after. The range allows for chance and for
    a city's usual swing from year to year. Two totals cannot show a cause.

# Before and after
plain_counts: >-
  {% if not plain.period %}Comparing equal spans on either side of each wave's start gives
  {% else %}The count was {{ before | number }} before ({{ plain.period | span }}) and
  {{ after | number }} after. A plain before-and-after comparison calls that{% endif %}
  {{ plain.ratio.value | change }}{{ '' if plain.is_same_length else ', allowing for the different lengths of time' }}.
plain_differs: >-
  The two figures differ because we would have expected {{ anyway | change }} even without the system.
  {% if level in (2, 3) %}Crime rises and falls across the whole city
  {{- ', and places picked in a bad spell tend to drift back to their usual level' if anyway < 1 }}.
  {% elif level > 3 %}That is how the other areas changed.
  {% else %}That follows from the season and the earlier years.{% endif %}
  The plain figure counts that change as the system's doing, so it plays no part in the verdict.
plain_agrees: >-
  Here it is close to our estimate, because little change was expected anyway. It ignores trends and
  flare-ups, so it plays no part in the verdict.
plain_unadjusted: >-
  That figure cannot separate the system from seasons, trends or the end of a flare-up, so it is no
  evidence of an effect.
plain_two_totals: >-
  With nothing but chance at work, a gap this large would arise
  {{ 'in under 0.1%' if p_value < 0.001 else 'in ' ~ (p_value | percent) }} of cases
  (p {{ '< 0.001' if p_value < 0.001 else '= ' ~ '%.2g' % p_value }}). Crime also swings from year to
  year for other reasons, which our range allows for.

# Space
no_buffer: No neighbouring areas were set apart, so the report cannot say whether crime moved next door.
no_buffer_citywide: The whole city had the system, so there is no next door to examine.
no_buffer_single_dates: Movement to neighbouring areas is not tested for single dates.
no_boxes: No prediction boxes were given.
buffer_given_up: >-
  So few areas lie beyond the neighbours that the neighbours had to serve as the comparison. If crime
  moved to them, the effect looks larger than it was, and no net figure can be given.
spillover:
  displacement: >-
    Neighbouring areas had {{ ratio.value | change }} than expected ({{ ratio | between }})
    {{- ', which suggests that crime moved there' if has_fallen }}.
  diffusion: >-
    Neighbouring areas had {{ ratio.value | change }} than expected ({{ ratio | between }})
    {{- ', which suggests that a benefit spread to them' if has_fallen }}.
  no_clear_change: Neighbouring areas showed no clear change ({{ ratio | between }}).
net_effect: >-
  For the treated areas and their neighbours together, the figure is {{ ratio.value | change }}
  ({{ ratio | between }}); the verdict on that is “{{ say('verdict', case=verdict) | lower }}”.
net_is_diluted: >-
  The same fall is harder to see in a larger total, so this is in itself no sign of displacement.
dilution: >-
  The treated areas hold {{ share | percent }} of the events, so in the total for all areas their
  change would show as only {{ ratio | change }}.
wdd_and_wdq: >-
  For analysts: the weighted displacement difference (WDD) is
  {{ wdd.value | number }} events ({{ wdd.low | number }} to {{ wdd.high | number }})
  {%- if wdq is not none %}, and the weighted displacement quotient (WDQ) is {{ wdq | number }}{% endif %}.
  Such measures ignore flare-ups that fade by themselves, so they play no part in the verdict.
wdq_undefined: There is no buffer, or the treated areas' share of events did not change.

# Arms
arm_doubt: "The verdict on “{{ name }}” is not firm. {{ doubt }}"
arms_differ: >-
  “{{ first }}” had {{ ratio.value | change }} than it would have had with the treatment of
  “{{ second }}” ({{ ratio | between }}).
arms_alike: >-
  No {{ 'other ' if others_differ }}difference between arms is clear, which does not show that they
  work equally well.
arms_multiplicity: >-
  Making {{ tests }} comparisons gives luck more chances, so each range is widened until all of them
  together have at least a 95% chance of being right (Bonferroni's method). The rest of this section is about
  all arms together.

# Boxes that move daily
in_box_needs_events: The events need dates and coordinates to be placed in the boxes.
in_box_needs_boxes: The predictions need dates and shapes, and to say which places were flagged.
in_box_short_history: With no boxes withheld at random, it takes two years of records before the launch.
in_box_none_live: No box was live in the period, in a place with earlier events.
in_box_gap: Some months of records are missing, so the boxes' recent history is not known.
in_box_single_dates: A few dates hold too few boxes to test.
in_box_unknown: The effect inside the boxes could not be estimated. {{ reason }}
in_box_dilution: >-
  While they were flagged, the boxes held {{ share | percent }} of the events expected in the treated
  areas. So a 30% cut inside them alone would show as only {{ (share * 0.3) | percent }} in that total.
in_box_not_enough: >-
  The boxes alone cannot account for a fall of {{ fall | percent }}.
in_box_effect: >-
  Inside the boxes there were {{ ratio.value | change }} ({{ ratio | between }}) than
  {{ 'in boxes withheld at random' if is_trial else 'their own recent history foretold' }}; the verdict on
  that is “{{ say('verdict', case=verdict) | lower }}”.
  {% if not is_trial %}A system that knows more than these records makes its boxes look worse, so this
  test can suggest a fall but never a rise. Withholding some boxes at random would settle it.{% endif %}

# Time
run_up_high: >-
  Just before launch, the treated areas had {{ ratio.value | change }} than their
  usual level. Spells like that tend to fade by themselves.
run_up_low: >-
  Just before launch, the treated areas already had {{ ratio.value | change }} than
  their usual level, so a decline had begun before the system came.
run_up_level: Just before launch, the treated areas were not clearly off their usual level.
effect_over_time: >-
  {% if not differ %}The two halves of the period do not clearly differ.
  {% elif faded %}The change faded in the second half of the period.
  {% else %}The change grew in the second half of the period.{% endif %}
rise_then_fall: >-
  The plan expected a rise and then a fall. The first half {{ 'shows a' if rose else 'shows no clear' }}
  rise, and the second half is {{ '' if fell else 'not ' }}clearly lower than the first.
part_announced: From announcement to launch, {{ period | span }}
part_first_half: First half, {{ period | span }}
part_second_half: Second half, {{ period | span }}
part_aftermath: Afterwards, {{ period | span }}
part_other_times: At other hours or on other days
part_wave: Wave of {{ start | day }}

# Nature
part_category: "{{ category or 'No category' }}"
part_harm: Weighted by harm
part_everything_else: All other records
part_everything: All records together
harm_needs_every_part: One of the weighted parts has no estimate.

# Reliability
self_check: >-
  We tried the method on {{ launches | count_of('fake launch', 'fake launches') }} before
  the real one, each time picking the areas that had just been worst. Any effect found there is a false
  alarm.{% if widening > 1.02 %} Forecasts missed by more than the method allows, so we widened the range
  of the real estimate by {{ (widening ** 0.5 - 1) | percent }}.{% endif %}
robustness: >-
  We also tried {{ tried | count_of('other reasonable choice') }} of dates and comparison areas.
  {% if tried == 1 %}It {{ 'gave' if lower else 'did not give' }}
  {% else %}Of these, {{ 'all' if lower == tried else lower or 'none' }} gave{% endif %}
  a larger fall, or a smaller rise, than the audit's own choice.
  {% if tried >= 4 and lower == 0 %}So that choice shows the largest fall, or smallest rise, of all.
  {% elif tried >= 4 and lower == tried %}So that choice shows the smallest fall, or largest rise, of
  all.{% endif %}
other_baseline: Baseline {{ period | span }}
other_window: Judged on {{ period | span }}
other_no_buffer: Against every untreated area
other_one_ring: Leaving out the neighbours
other_two_rings: Leaving out two rings of neighbours
other_busier_half: Against the busier areas
other_quieter_half: Against the quieter areas

# Recognised methods
synthetic_did: >-
  Synthetic difference-in-differences (Arkhangelsky and others, 2021), run as published on the plain
  counts, gives {{ ratio.value | change }}
  {%- if ratio.low is not none %} (jackknife range: {{ ratio | between }}){% endif %}, beside this
  report's {{ own.value | change }}. It plays no part in the verdict: alone, it finds false falls where
  events are few or the whole city falls.

# Second estimates, with a fault undone
repair_labels: >-
  counting {{ 'the label' if labels | length == 1 else 'the labels' if labels else 'a few rare, similar labels' }}
  {%- for each in labels[:3] %} “{{ each }}”{{ ',' if not loop.last }}{% endfor %}{{ ' and others' if labels[3:] }} too
repair_copies: counting each repeated record once
repair_piles: leaving out the records that are piled on one spot
repair_piles_moved: >-
  supposing that the records piled on one spot came from {{ 'the treated areas' if to_treated else 'the other areas' }}
repair_named: placing the records that lack coordinates by the area that they name
repair_unplaced: >-
  supposing that the extra records with no location came from {{ 'the treated areas' if to_treated else 'the other areas' }}
repair_joined: joining the treated areas with those that they seem to have traded records with ({{ areas | listing(6) }})
repair_by_position: placing the records by their coordinates, on one set of boundaries throughout
repair_step: >-
  allowing for the step that the treated areas' other records also took ({{ factor | change }})
repair_passing: >-
  supposing that the areas whose records start or stop midway ({{ areas | listing(6) }}) belong with
  {{ 'the treated areas' if to_treated else 'the other areas' }}
answer_repaired: >-
  {{ repairs | listing | sentence_case }}
  {% if ratio.value is none %}leaves no figure that can be given.
  {% else %}gives {{ ratio.value | change }} ({{ ratio | between }}).{% endif %}
cap_near_labels: The filter misses records with a similar label, which could explain this.
cap_piles: Many records sit on one spot, which could explain this.
cap_redrawn_areas: There are signs that areas were redrawn or renumbered, which could explain this.
remedy_labels: It needs the spec to count the similar labels, or to exclude them by name.
remedy_locations: It needs the true locations of the records that were misplaced or not placed.
remedy_copies: It needs records with one row for each event, or the spec's count_each setting.
fault_undone: >-
  {% set what = {
    'near_labels': 'records with a similar label were not counted',
    'duplicates': 'some records are repeated',
    'piles': 'many records sit on one spot',
    'missing_locations': 'the share of records with no location changed',
    'redrawn_areas': 'there are signs that areas were redrawn or renumbered'} %}
  For {{ label }}, {{ what[fault] }}.
  {{ 'The verdict is the same when that is allowed for.' if holds else 'That could account for the result.' }}
labels_counted: >-
  Counted as {{ label }}: {% for each in labels[:30] %}“{{ each }}”{{ ', ' if not loop.last }}{% endfor %}
  {%- if labels[30:] %}, {{ labels[30:] | length | number }} more that are in tables/outcome_labels.csv{% endif %}
  {%- if rare %}{{ ' and ' if labels }}{{ rare | count_of('label') }} too rare to name{% endif %}.

# Gaps, and what was decided without being told
period_gap: >-
  Records of {{ label }} appear to be missing for {{ periods | map('span') | list | listing(3) }}. That
  time was left out, not counted as a fall.
area_gap: >-
  Records of {{ label }} appear to be missing for {{ areas | length | count_of('area') }}
  {%- if treated %}, {{ 'which was' if areas | length == 1 else treated ~ ' of them' }} treated{% endif %}: {{ areas | listing(5) }}.
  {{ 'It was' if areas | length == 1 else 'They were' }} left out, not counted as a fall.
period_is_gap: Records are missing
period_is_between: Neither before nor after the launch
area_has_gap: Records are missing
under_five: under 5
protects_another: withheld to protect a small count
months_from_launch: Events are summed into months counted from the launch day.
default_baseline: >-
  The baseline is the three years before launch, or up to ten for yearly counts or a whole city, as far
  as the data goes.
ends_with_data: The evaluation stops with the last complete period of data.
announcement_left_out: The time from the announcement to the launch is left out of the baseline.
seasons_left_out: Months of the year that have no record from before the launch are left out of the estimate.
lag_left_out: The lag after the launch is left out.
split_step_left_out: The period in which the launch fell is left out, being part before and part after.
default_buffer: Areas that touch a treated area are its neighbours, and are kept out of the comparison.
within_blocks: >-
  Lots were drawn within pairs or blocks, so treated areas are compared with the others of their own
  block, even where they touch.
one_zone: The treated areas form one zone, so the range allows for their rising and falling together.
same_dates_each_year: >-
  Earlier years are matched by calendar date{% if ordinary_nights %}, and each is set against the
  {{ ordinary_nights }} ordinary days before it{% endif %}.
rows:
  counted: Counted
  other_nature: Another category or time of day
  outside_window: Outside the periods compared
  in_gap: In an area or period with a gap

control_reading: >-
  A control shows whether something else was at work in the same places. This one gives no clear sign of that.
role:
  primary: Primary outcome
  secondary: Secondary outcome
  process: Measure of police activity
  control: Control, which should not move
area:
  treated: Treated
  buffer: Neighbour
  comparison: Comparison
  other: Not used
  no_data: No data

in_box_not_primary: The effect inside the boxes is estimated only for primary outcomes.
trial_dates: Boxes were withheld only from {{ period | span }}, so the effect inside them is for those dates.
