chapter:
  forecasts: Did it predict better than simple methods?

forecast_verdict:
  beats_baselines: "Yes"
  no_better: No better
  worse: Worse
  cannot_tell: Cannot tell
forecast_mixed: "{{ 'It depends on the forecast' if 'beats_baselines' in verdicts else 'Not shown for any forecast' }}"

forecast_found: >-
  {% if precision is not none %}Of the predictions tested, {{ precision | percent }} came true.{% endif %}
  It flagged {{ coverage | percent }} of the area, and {{ hit_rate | percent }} of
  {{ events | count_of("event") }} happened there.
forecast_because:
  beats_baselines: >-
    The best simple method got {{ hit_rate | percent }} with the same area. The gap is too large to be chance.
  no_better: >-
    The best simple method got {{ hit_rate | percent }} with the same area, so the predictions add little or nothing.
  worse: A simple method got {{ hit_rate | percent }} with the same area.
  cannot_tell: >-
    The best simple method got {{ hit_rate | percent }} with the same area. The test is too small to tell them apart.
forecast_too_few: That is too few events to judge by.
forecast_some_unbuilt: Only {{ built }} of {{ of }} simple methods could be built. It beat {{ 'that one' if built == 1 else 'those' }}.
forecast_had_more_history: >-
  It beat the simple methods, but had {{ say("forecast_length", days=theirs) }} of records to their
  {{ say("forecast_length", days=days) }}.
forecast_may_have_had_more_history: >-
  It beat the simple methods, but their short history of {{ say("forecast_length", days=days) }} could explain that.
forecast_several: >-
  {% set total = verdicts.values() | sum %}
  {% set words = {"beats_baselines": "beat every simple method", "no_better": "did no better than a simple method",
  "worse": "did worse than a simple method", "cannot_tell": "may or may not beat simple methods"} %}
  {% if verdicts | length == 1 %}{{ "Both" if total == 2 else "All " ~ total }} forecasts {{ words[verdicts | first] }}.
  {% else %}Of {{ total }} forecasts,
  {% for verdict in words if verdict in verdicts %}{{ " and " if loop.last }}
  {{ verdicts[verdict] }} {{ words[verdict] }}{{ "." if loop.last else "," }}{% endfor %}{% endif %}
forecast_one_of_several: >-
  “{{ label | sentence_case }}” flagged {{ coverage | percent }} of the area, where {{ hit_rate | percent }} of events happened
  {%- if rival is not none %}; the best simple method got {{ rival | percent }}{% endif %}.
forecast_span_of_several: >-
  {% macro span(key) %}{% set all = forecasts | map(attribute=key) | reject("none") | sort %}
  {{- all[0] | percent }}{% if all[0] | percent != all[-1] | percent %} to {{ all[-1] | percent }}{% endif %}{% endmacro %}
  They flagged {{ span("coverage") }} of the area, where {{ span("hit_rate") }} of events happened.
  The best simple methods got {{ span("rival") }}.
forecast_gauge: "{{ share | percent }} of events were in flagged places"

forecast_doubt:
  live: Police acted on them, so these figures do not show accuracy.
  late: Some were issued late, so these figures do not show accuracy.
  coarse: The events' times are too rough to show accuracy.

forecast_not_built_remedy:
  short_history: It needs crime records from a full year before the first prediction.
  no_shapes: It needs a map file of the areas.
  other_hours: It needs the other predictions for the same dates.
forecast_needs_same_history: It needs crime records that go back as far as those the system learned from.
forecast_needs_times: It needs records that give the exact time of each event.
forecast_needs_dry_run: >-
  It needs a dry run{% if days %} of about {{ say("forecast_length", days=days) }}{% endif %}:
  predictions lodged in advance and not acted on.
forecast_needs_more: It needs a dry run that flags more ground, or covers more kinds of crime.
forecast_length: >-
  {% if days < 100 %}{{ (days / 7) | round(0, "ceil") | count_of("week") }}
  {%- elif days < 730 %}{{ (days / 30.44) | round | count_of("month") }}
  {%- else %}{{ (days / 365.25) | round | count_of("year") }}{% endif %}

forecast_no_events: No event was recorded at the places and times concerned.
forecast_none_flagged: No place was flagged.
forecast_nothing_to_compare: There is too little on one side to compare.
forecast_not_built:
  short_history: The records do not go back far enough before the predictions.
  no_shapes: The areas have no shapes, so distances are unknown.
  other_hours: Its predictions cover too few of the same hours.
forecast_built_in_part: >-
  It could be built for only {{ share | percent }} of the hours, and is compared on those.

forecast_too_good: >-
  “{{ label }}” looks too good to be true: it caught
  {% if pei %}{{ pei | percent }} of what hindsight could
  {%- else %}over three times what any simple method did{% endif %}.
  Check that its predictions were fixed before the events they cover.
forecast_drifting: >-
  “{{ label }}” got worse over time. Its places held {{ drift.pai_before | number }} times their
  share of events before {{ drift.second_half_starts | day }}, and {{ drift.pai_after | number }}
  times after.
forecast_issued_late: >-
  In “{{ label }}”, {{ late | count_of("prediction") }} of {{ predictions | number }} had been
  issued after the window began, when some of its events could have been known.
forecast_times_widened: >-
  The events for “{{ label }}” are dated only by {{ step }}, so its windows were widened to whole
  {{ step }}s. An event may then count as caught by a prediction that was made after it.
forecast_windows_unscored: >-
  {{ windows | count_of("window") }} of “{{ label }}” could not be scored in full, because the records of
  events cover only {{ covered | span }}.
forecast_during_deployment: >-
  “{{ label }}” is declared as not acted on, but its dates overlap the deployment that began on
  {{ launch | day }}. If officers saw
  these predictions, its design should be live.
forecast_labels_unmatched: >-
  No prediction in “{{ of }}” has a category that matches the nature of “{{ label }}”, so all were scored. If they
  are for several kinds of crime, choose among them with predicted_as.

forecast_events_outside: >-
  The places of “{{ label }}” leave out {{ share | percent }} of the events, so it was scored on easier
  ground than the whole city. Name the city's boundary as within.

forecast_places_outside: "Left out: {{ places | count_of('place') }} outside the study area."
forecast_on_own_cells: >-
  The study area is {{ cells | count_of("cell") }}{% if square_km %}, covering {{ square_km | number }} km²{% endif %}.
  The simple methods chose among the same cells.
forecast_on_grid: >-
  The study area is {{ square_km | number }} km². The simple methods chose among
  {{ cells | count_of("square") }} of {{ metres | number }} m.
forecast_by_flag: The places marked in its file count as flagged.
forecast_by_row: Every place listed in the predictions counts as flagged.
forecast_by_share: The top {{ share | percent }} of the area, by score per unit area, counts as flagged.
forecast_by_places: The top {{ places | count_of("place") }} by score {{ "counts" if places == 1 else "count" }} as flagged.
forecast_by_label: Only its predictions for the same kinds of crime were scored.

forecast_design:
  backtest: A test on past records
  dry_run: A dry run, not acted on
  live: In live use

forecast_label:
  random: Chance
  last_period: Last period
  long_run: Long-run average
  last_year: Same season last year
  kde: Heat map
  self_exciting: Self-exciting model
forecast_method:
  random: Places picked at random, averaged over every possible pick.
  last_period: >-
    The places with most events in {{ "the previous " ~ lookback if lookback else "as many days before the window as it lasts" }}.
  long_run: The places with most events since the records begin.
  last_year: The places with most events a year earlier, over at least four weeks.
  kde: >-
    {% if own_share is defined %}
    {{ "The events of the previous " ~ lookback_days ~ " days" if lookback_days else "All earlier events" }},
    smoothed over {{ metres | number }} m (kernel density){% if own_share %}, with {{ own_share | percent }} of each
    one's weight kept in its own cell{% endif %}. These settings did best on the records before the test.
    {% else %}The events of the previous {{ lookback or "year" }}, smoothed over {{ metres | number }} m (kernel density).{% endif %}
  self_exciting: >-
    Each place's usual rate, raised for a while after each event there.
    {% if offspring >= 0.01 %}At the last fit, an event set off {{ offspring | number }} more, half of them
    within {{ half_life | count_of("day") }}.{% endif %}
  predictions: >-
    Someone else's predictions, thinned or topped up at random to the same area.

forecast_standing:
  beaten: System ahead
  matched: Little or no lead
  trailing: Behind, maybe by luck
  better: System behind
  unclear: Cannot tell
  not_built: Not built

forecast_rivals_title:
  beats_baselines: The system caught more than every other method
  no_better: >-
    {{ "The system caught only a little more than the best simple method" if is_ahead
    else "The best simple method caught at least as much as the system" }}
  worse: A simple method caught more than the system
  cannot_tell: >-
    {{ "The test does not settle whether the system beats simple methods" if is_endorsed
    else "What each method caught, in a test that cannot be relied on" }}
forecast_shares_alt: >-
  {% for row in rows %}{{ row.label }}: {{ row.estimate.value | percent }}. {% endfor %}
forecast_rivals_note: >-
  Each dot is the share of events caught with the same area and hours. Its line is the likely range.
  The verdict compares the methods event by event, so overlapping lines need not mean a draw.
forecast_axis_caught: Share of events caught
forecast_caught_by: "{{ label }}: events caught"
forecast_axis_area: Share of the area flagged
forecast_row_system: The system
forecast_curve_title: >-
  Its top {{ cutoff.coverage | percent }} of the area held {{ cutoff.hit_rate.value | percent }} of
  events{% if rival %}, against {{ cutoff.baselines[rival] | percent }} for the closest simple method{% endif %}
forecast_curve_alt: >-
  {% for each in cutoffs %}With {{ each.coverage | percent }} of the area it caught
  {{ each.hit_rate.value | percent }}. {% endfor %}
forecast_curve_note: Any method catches more by flagging more. The band is the system's likely range.
forecast_parts_title: >-
  {% set low, high = caught | min, caught | max %}
  {{ 'In the ' ~ caught | length ~ ' ' ~ division ~ 's shown' if is_cut else 'By ' ~ division }}, the share of events caught
  {% if low | percent == high | percent %}stayed at {{ low | percent }}
  {% else %}ran from {{ low | percent }} to {{ high | percent }}{% endif %}
forecast_parts_note: >-
  Lines are likely ranges. {% if shown < all %}The {{ shown }} with most events are drawn, of {{ all | number }}.{% endif %}
  With so many parts, one may stand out by chance.
  {% if is_by_area %}The shares come from counts rounded to the nearest 5. An area where 1 to 7 events were caught is not drawn.{% endif %}

forecast_subset:
  patrolled: Patrolled
  unpatrolled: Not patrolled
  withheld: Kept from officers
