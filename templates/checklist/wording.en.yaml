chapter:
  hearing: What is missing, and what to ask
  checklist: The checklist

heading:
  justification: Should this be done at all?
  profile: What the system is
  provenance: Where the data comes from
  variables: What the system looks at
  validation: How it was tested
  deployment: How it is used
  transparency: What the public can see and challenge
  alternatives: What else could be done
  own: Questions added for this audit

status:
  documented: Documented
  asserted: Asserted
  disputed: Disputed
  unknown: Unknown
  requested: Requested
  refused: Refused
  no_record: No record
  not_applicable: Not applicable
  found: Found by the audit
  contradicted: Contradicted

status_means:
  documented: a named document supports the answer
  asserted: someone said so, and no document was cited
  disputed: the parties disagree
  unknown: no answer was given, and the audit's results do not settle it
  requested: it was asked for and has not come
  refused: it was asked for and denied
  no_record: the agency says that it holds nothing on this
  not_applicable: the question does not arise
  found: nobody answered, but the audit's own results bear on it
  contradicted: the audit's own results say otherwise

checklist_crosswalk: >-
  Clauses marked NIST are subcategories of the AI Risk Management Framework 1.0 (NIST AI 100-1,
  January 2023). Those marked EU are points of Article 27(1) of the AI Act, Regulation (EU)
  2024/1689, as first published. Each shows where that text takes up the same topic. Answering a
  question is not compliance with either, and this report does not say whether they apply.

# What the audit found. None of these may hold a count: they are written before withholding.
checklist_origin_police_activity: >-
  The records “{{ data }}” come from police activity, not from public reports.
checklist_origin_sensor: The records “{{ data }}” come from sensors, not from public reports.
checklist_origin_mixed: The records “{{ data }}” come only in part from public reports.
checklist_kinds: >-
  {% set does = {"places": "flags places", "people": "picks out people", "alerts": "raises alerts"} %}
  Going by the records that were supplied, it {% for kind in kinds %}{{ " and " if not loop.first }}{{ does[kind] }}{% endfor %}.
checklist_deployment: >-
  The audit takes it to be used
  {{ "in " ~ waves ~ " waves, the first" if waves > 1 else "in every area," if is_everywhere else "in some areas only," }}
  {% if dates > 1 %}on {{ dates }} dates, the first being{% else %}{{ "on" if dates else "from" }}{% endif %}
  {{ launch | day }}{% if end is not none %}, and judges it up to {{ end | day }}{% endif %}.
checklist_no_break_seen: >-
  The checks found no sudden break in “{{ names | join('” or “') }}”. They cannot see a gradual change.
checklist_no_gap_seen: >-
  The checks found no missing months in “{{ names | join('” or “') }}”, and no sign that the file was cut off.
  They cannot show what was never recorded.
checklist_tester: This report gives a test of its accuracy by {{ by }}. The audit cannot check that they had no stake in it.
checklist_by_area: >-
  From area to area, “{{ label }}” caught from {{ low | percent }} to {{ high | percent }} of events. Some of that spread is chance.
checklist_other_events: "Other changes are on record: {{ names | listing }}."
checklist_not_random: >-
  The places are taken to have been chosen
  {{ {'crime_history': 'for their past crime', 'discretion': 'by judgement',
  'unrelated_to_crime': 'for reasons other than crime'}[how] }}, not at random.
checklist_forecast_beats_baselines: The forecast “{{ label }}” beat every simple method tried.
checklist_forecast_no_better: The forecast “{{ label }}” did no better than a simple method.
checklist_forecast_worse: The forecast “{{ label }}” did worse than a simple method.
checklist_score_no_better: The score “{{ label }}” did no better than a guess.
checklist_score_beat_rule: The score “{{ label }}” ranked people better than a simple rule did.
checklist_score_behind_rule: The score “{{ label }}” ranked people no better than a simple rule did.
checklist_benchmark_better: For {{ label }}, the audit's fitted models made smaller errors than simple methods.
checklist_benchmark_no_better: >-
  For {{ label }}, the audit's fitted models did no better than simple methods.
checklist_benchmark_worse: For {{ label }}, the audit's fitted models did worse than simple methods.
checklist_crime_fell: The count of {{ label }} fell clearly below what was expected where the system was used.
checklist_crime_rose: The count of {{ label }} rose clearly above what was expected where the system was used.
checklist_crime_no_large_reduction: A large fall in {{ label }} is ruled out.
checklist_nearby_displacement: In the neighbouring areas, {{ label }} rose above what was expected.
checklist_nearby_diffusion: In the neighbouring areas, {{ label }} fell below what was expected.
checklist_nearby_no_clear_change: In the neighbouring areas, {{ label }} showed no clear change, which does not rule out that some moved.
checklist_dosage_used: The log “{{ label }}” shows that most predictions were visited.
checklist_dosage_partly_used: The log “{{ label }}” shows that only some predictions were visited.
checklist_dosage_hardly_used: The log “{{ label }}” shows few patrols for the number of predictions.
checklist_roi_paid_off: The benefits that were shown exceed the cost.
checklist_roi_unless_moved: >-
  The benefits that were shown exceed the cost, unless {{ 'over ' ~ share | percent ~ ' of ' if share }}the crime
  prevented moved elsewhere.
checklist_roi_savings_cover_cost: The savings that were declared cover the cost.
checklist_roi_did_not_pay: The cost exceeds the benefits that could be priced.
checklist_errors_differ: The score “{{ label }}” makes mistakes at different rates in different groups.
checklist_errors_alike: The score “{{ label }}” shows no clear gap between groups in its rates of mistakes.
checklist_flags_uneven: The score “{{ label }}” flags some groups more often than others.
checklist_flags_even: The score “{{ label }}” flags no group clearly more often than another.
checklist_uneven: "{{ gap }}"
checklist_compared: "{{ said | join(' ') }}"
checklist_no_loop_seen: The audit found no clear sign that records made by the police follow the predictions.

hearing_questions: Questions for the hearing
hearing_contradicted: The answer given was “{{ item.chosen }}.” {{ item.contradictions | join(" ") }}
hearing_undocumented: An answer was given, but no document settles it.
hearing_wait: >-
  {{ 'refused' if item.status == 'refused' else 'requested' }}
  {%- if item.since %} on {{ item.since | day }}{% endif %}
  {%- if item.days_waiting %}, and had still not come {{ item.days_waiting | count_of('day') }} later{% endif %}

# The proposed plan: a step for each of page one's questions that is still open.
hearing_plan:
  data: >-
    Release the crime records each month, starting three years before launch, with a dated note of
    every change in how crime is recorded.
  accuracy: >-
    Run it silently first. Lodge each prediction with an outside party before the hours that it
    covers, then score it against simple methods that flag as many places or people.
  outcomes: >-
    Name one offence, the areas and the dates in advance. Draw by lot which of several similar areas
    get the system, and count crime in the others and next door as well.
  dosage: Log when and where officers act on a prediction, and for how long.
  exposure: Publish whom the predictions, stops and arrests fall on, by race and income.
  roi: >-
    Add up the licence, training and officers' time, and price one option that does not rely on
    enforcement beside it.
