chapter:
  benchmarks: What do ordinary models achieve?

benchmark_model:
  last_period: last period
  multi_year_mean: long-run average
  kde: kernel density
  poisson: Poisson regression
  negative_binomial: negative binomial
  linear_regression: linear regression
  random_forest: random forest
  gradient_boosting: gradient boosting
benchmark_simply:
  last_period: repeating the last period's counts
  multi_year_mean: averaging past counts
  kde: smoothing past events on a map (kernel density)

benchmark_feature:
  lag: the count {{ lag | count_of(step) }} earlier
  mean: the average past count
  minimum: the lowest recent count
  maximum: the highest recent count
  spread: the spread of recent counts
  neighbours: past counts next door
  hot_spot_distance: the distance to a hot spot
  size: the area's size
  count: the count of “{{ dataset }}”
  distance: the distance to “{{ dataset }}”
  population: the number of residents (“{{ dataset }}”)
  disadvantage: residents' disadvantage (“{{ dataset }}”)
  diversity: residents' diversity (“{{ dataset }}”)

# Page one
benchmark_short: Not tested
benchmark_not_the_system: The system's own forecasts were not scored.
benchmark_mark: >-
  The mark to beat: a free method picked {{ coverage | percent }} of the area, and
  {{ share | percent }} of {{ label }} happened there.
benchmark_gauge: "{{ share | percent }} in a free method's places"
benchmark_complexity: >-
  {% set verdict, gain = comparison.verdict, comparison.hit_rate_gain %}
  {% if verdict == 'better' %}A complex model cut the error by
  {{ (1 - comparison.mse_ratio.value) | percent }}{{ '' if gain.low is none else ' and picked better places'
  if gain.low > 0 else ', but did not clearly pick better places' }}.
  {% elif verdict == 'worse' %}More complex models did worse than a simple method.
  {% elif verdict == 'no_better' %}More complex models were not clearly better.
  {% else %}The records cannot show whether complex models do better.{% endif %}

# The chapter
benchmark_verdict:
  better: a complex model made smaller errors
  no_better: complex models were not clearly better
  worse: a simple method did best
  cannot_tell: the models cannot be ranked
benchmark_against:
  better: Better
  no_better: No clear gap
  worse: "Worse: fails"
  cannot_tell: Cannot tell
benchmark_answer: >-
  {% set caught = benchmark.models[benchmark.best_simple_hit_rate].hit_rate.value %}
  {% if caught is not none %}Simply {{ say('benchmark_simply', case=benchmark.best_simple_hit_rate) }}
  picked out {{ benchmark.coverage | percent }} of the area that went on to hold
  {{ caught | percent }} of the events. Picking at random would catch
  {{ benchmark.coverage | percent }}.{% endif %}
  {{ say('benchmark_complexity', comparison=benchmark.complexity) }}
benchmark_comparison: >-
  {% if comparison.verdict == 'cannot_tell' %}{{ comparison.mse_ratio.reason or '' }}
  {% else %}The closest fitted model ({{ say('benchmark_model', case=comparison.challenger) }}) had
  {{ say('benchmark_error_gap', ratio=comparison.mse_ratio) }} than the closest simple method
  ({{ say('benchmark_model', case=comparison.rival) }}){{ ', a gap that could be chance' if
  comparison.verdict == 'no_better' }}.
  {{ say('benchmark_hit_gap', gain=comparison.hit_rate_gain, rival='the best simple method') }}
  {% endif %}
benchmark_error_gap: >-
  {{ (ratio.value - 1) | percent }} {{ 'less' if ratio.value < 1 else 'more' }} squared error
  (likely range {{ ratio | between | replace('fewer', 'less') }})
benchmark_hit_gap: >-
  {% if gain.low is not none %}Of every 100 events, the fitted model that caught most found
  {{ (gain.value * 100) | abs | number }} {{ 'fewer' if gain.value < 0 else 'more' }} than {{ rival }}
  {%- if gain.low <= 0 <= gain.high %}, which could be chance{% endif %}.{% endif %}
benchmark_machine_learning: >-
  {% if comparison.verdict != 'cannot_tell' %}Machine learning
  ({{ say('benchmark_model', case=comparison.challenger) }}) had
  {{ say('benchmark_error_gap', ratio=comparison.mse_ratio) }} than the closest regression{{
  ', a gap that could be chance' if comparison.verdict == 'no_better' }}.{% endif %}
benchmark_features: >-
  {% set kept = features | selectattr('fate', 'eq', 'kept') | map(attribute='label') | list %}
  The five fitted models learn from the records how much weight to give each input. Of
  {{ features | length }} inputs on offer they kept {{ kept | length }}: {{ kept | listing }}.
benchmark_held_out: >-
  {% set simple, kde = benchmark.held_out, benchmark.held_out_against_kde %}
  {% if not simple.challenger %}With a district left out, too little remained to fit the models.
  {% else %}We trained the models again without each of
  {{ benchmark.districts | length | count_of('district') }}, and had them forecast the one left out.
  {{ say('benchmark_complexity', comparison=simple) }}
  {% if kde.verdict != 'cannot_tell' %}
  {{ say('benchmark_hit_gap', gain=kde.hit_rate_gain, rival='kernel density') }}{% endif %}
  {% endif %}
benchmark_cell: >-
  {% macro shown(value) %}{{ value | percent if code == 'share' else '{:,.0f}'.format(value)
  if value | abs >= 100 else '{:.3g}'.format(value) if code == 'error'
  else '{:z.2f}'.format(value) | replace('-', '−') }}{% endmacro %}
  {% if estimate.value is none %}–{% else %}{{ shown(estimate.value) }}
  {% if estimate.low is not none %}({{ shown(estimate.low) }} to {{ shown(estimate.high) }}){% endif %}
  {% endif %}

benchmark_key:
  chance: Picking at random
  simple: Simple method
  fitted: Fitted model
benchmark_axis:
  hit_rate: Events caught (more is better)
  mse: Squared error (less is better)
benchmark_models_alt: >-
  Each model's share of events caught and its squared error.
  {% for row in hit_rates %}{{ row.label }}: {{ say('benchmark_cell', estimate=row.estimate, code='share') }}
  and {{ say('benchmark_cell', estimate=errors[loop.index0].estimate, code='error') }}. {% endfor %}
benchmark_models_note: >-
  Each model flags {{ benchmark.coverage | percent }} of the area; empty land counts as area,
  which flatters them all. Lines are likely ranges. Models tend
  to miss in the same places, so two can differ clearly even where their lines overlap.

benchmark_clustering: >-
  {% if hot_spots.p is none %}{{ hot_spots.morans_i.reason }}
  {% else %}{% set i = hot_spots.morans_i.value %}
  {% if hot_spots.p >= 0.05 %}Across the whole map, busy areas were no closer together than chance allows
  {% elif i > 0 %}Busy areas tended to lie next to one another
  {% else %}Busy areas tended to lie next to quiet ones{% endif %}
  (Moran's I is {{ i | number }}, where 0 is no pattern and 1 is complete clustering).{% endif %}
  {% if hot_spots.count('untested') %}{{ hot_spots.count('untested') | count_of('area') }} with no
  neighbour could not be tested.{% endif %}
  A hot spot is a busy area among busy neighbours. It shows where events were recorded, which
  also depends on who calls the police and where officers go.
benchmark_cluster:
  hot: Hot spot
  among_busy: Among busy areas
  none: No clear pattern
  among_quiet: Among quiet areas
  cold: Cold spot
  untested: "Untested: no neighbour"
areas_of_benchmark: Hot spots of {{ benchmark.label }}, {{ benchmark.train | span }}
benchmark_area_events: >-
  {{ say(withheld) if withheld else events | number }}
benchmark_map_title: >-
  {% set hot = benchmark.hot_spots.count('hot') %}Of {{ benchmark.areas | count_of('area') }},
  {{ hot | number if hot else 'none' }} {{ 'was a hot spot' if hot < 2 else 'were hot spots' }}
  ({{ benchmark.train | span }})
benchmark_map_alt: >-
  A map of {{ benchmark.areas | count_of('area') }}, with
  {{ benchmark.hot_spots.count('hot') | count_of('hot spot') }} and
  {{ benchmark.hot_spots.count('cold') | count_of('cold spot') }}.
benchmark_map_note: >-
  This map describes the past. It is not a forecast or a patrol map. Counts are rounded to the nearest 5,
  and those under 8 are withheld; where its class would give one away, an area is classed by its neighbours alone.

# Choices
benchmark_bandwidth: The kernel density has a bandwidth of {{ bandwidth }}.
benchmark_targets: The models were fitted to the counts of {{ period | span }}.
benchmark_tuning: >-
  The number of features and of boosting rounds ({{ rounds }}) was chosen on
  {{ 'the latest training periods' if is_forward else 'a quarter of the blocks' }}, and the models
  were then refitted. The forest has {{ trees }} trees.
benchmark_count_model: >-
  The Poisson fit has a dispersion of {{ '%.2f' | format(model.dispersion) }} and an AIC of
  {{ model.poisson_aic | number }}{% if model.alpha is not none %}, against
  {{ model.negative_binomial_aic | number }} for the negative binomial (alpha
  {{ '%.3g' | format(model.alpha) }}){% endif %}. The preferred count model is the
  {{ say('benchmark_model', case=model.chosen) }}.

# Why a figure is undefined
benchmark_not_fitted: The training records are too few, or too alike, to fit a model to.
benchmark_no_events: No event fell in the test period.
benchmark_no_variation: Every area had the same count, so there was no difference to explain.
benchmark_too_few_rows: The test has too few areas and periods for this many features.
benchmark_no_error: One of the models made no error at all, so errors have no ratio.
benchmark_halves_only: With one training period, no whole period was forecast in training.
benchmark_no_pattern: Too few areas have neighbours, or their counts are all alike, to measure clustering.

# Findings
benchmark_shortened: >-
  Only whole {{ step }}s that the records cover were used: {{ train | span }} for training and
  {{ test | span }} for the test.
benchmark_uneven_sources: >-
  Some periods draw on more datasets than others. If the datasets overlap or start at different
  times, counts will jump for no real reason. Give each the period in which it should count.
benchmark_silent_period: >-
  The {{ step }} from {{ day | day }} has no events at all, which looks like a gap in the records.
  The models take it as real, so their scores are unfairly low. Supply it, or change the dates.
benchmark_police_activity: >-
  These records count what officers did or found. A model that forecasts them well has learnt
  where police go, which may not be where crime is.
benchmark_halves: >-
  With one {{ step }} to train on, the models could not learn how one {{ step }} leads to the next.
  They learnt to forecast a random half of its events from the other half. The test is still on a
  later period, but a longer history would probably set a higher mark.
benchmark_feature_too_late: >-
  The models were not given “{{ dataset }}” as an input. It holds nothing on these areas that was
  known before the test began on {{ day | day }}.
benchmark_feature_undated: >-
  The rows of “{{ dataset }}” have no dates. They were used on the spec's word that they are from
  {{ period | span }}.
benchmark_residents_undated: >-
  The spec does not say when the residents of “{{ dataset }}” were counted. If that was after
  {{ day | day }}, the fitted models saw part of the future. Give the dataset a period.
benchmark_demographics: >-
  {% if kept %}The fitted models use facts about who lives in an area: {{ kept | listing }}. Such
  inputs can stand in for race or poverty.{% else %}Facts about who lives in each area were on
  offer, but the models fitted to the whole city kept none of them.{% endif %}
benchmark_poisson_fallback: >-
  The negative binomial found no spread beyond a Poisson model's that it could estimate, so its row
  repeats the Poisson regression.
benchmark_districts_grouped: >-
  The {{ districts | number }} districts were left out in {{ folds }} groups of neighbours.
benchmark_few_areas: >-
  With {{ areas | count_of('area') }} there are no ranges and no ranking, which need {{ fewest }}.
  Use a grid or smaller areas.
benchmark_few_events: >-
  The test has fewer than {{ fewest }} events, too few to rank the models. Use a longer test or a
  commoner offence.
benchmark_outlier: >-
  One area holds over {{ share | percent }} of the closest model's squared error, so it sways the
  ranking. Check whether events with no known place are recorded there.
