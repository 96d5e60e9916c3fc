chapter:
  claims: Do the claims hold?

claim_verdict:
  supported: Supported
  overstated: Overstated
  contradicted: Contradicted
  cannot_tell: Cannot tell

# Page one
claims_mixed: It depends on the claim
claim_quoted: >-
  “{{ says | truncate(160) | trim('.') }}”{% if by %} ({{ by | truncate(60) }}){% endif %}
  {%- if verdict %}: {{ say('claim_verdict', case=verdict) | lower }}{% endif %}.
claims_checked: >-
  {% set words = {'supported': 'supported', 'overstated': 'overstated', 'contradicted': 'contradicted', 'cannot_tell': 'left unsettled'} %}
  Of all {{ verdicts | length }} claims checked:
  {% for verdict in words if verdict in verdicts %}{{ verdicts.count(verdict) }} {{ words[verdict] }}{{ '.' if loop.last else ',' }} {% endfor %}

claim_reading: >-
  Read as: the system {{ 'had no effect on' if not direction else 'cut' if direction < 0 else 'raised' }}
  {{ label or 'the count' }}{% if size %} by {{ size | percent }}{% endif %}.
claim_rate_reading: >-
  Read as: {{ 'no more than' if bound == 'at_most' else 'at least' }} {{ rate | percent }} of events
  fell in the places and times predicted.

# Against an outcome
claim_holds: The evidence bears this out.
claim_holds_narrowly: The change is established, and this figure is within the likely range, though beyond our best estimate.
claim_at_the_edge: There was a change this way, but probably a smaller one than claimed.
claim_too_large: The evidence points this way, but the change was very likely smaller than claimed.
claim_ruled_out: No change in that direction was shown, and one as large as claimed is very unlikely.
claim_opposite: The evidence shows the opposite.
claim_not_firm: The evidence points this way, but does not establish that the system was the cause.
claim_not_shown: The records are too weak to say whether this is true.
claim_may_have_moved: The count fell in the treated areas, but crime may only have moved.
claim_had_effect: The evidence shows an effect.
claim_no_effect_holds: Any effect was small, as the likely range rules out a change of a tenth either way.
claim_weak_null: >-
  No effect was established, but that does not show that there was none.
claim_changed_in_boxes: No effect was established on the total, but the count differed inside the predicted boxes.
claim_no_estimate: The records are too thin to test this.
claim_no_direction: >-
  The spec gives neither a change nor a direction for this claim, and words alone are not
  interpreted. This is what was found.
claim_local: That is for the treated areas alone. A fall has not been shown for them and their neighbours together.
claim_from_before_after: >-
  A plain before-and-after comparison does give {{ ratio | change }}, but it counts as the system's
  doing whatever would have happened anyway.

# Against the costs and benefits
claim_return_reading: "Read as: the system's benefits {{ 'exceeded' if pays_off else 'fell short of' }} its cost."
claim_return: >-
  The evidence {{ 'bears this out' if holds else 'shows the opposite' }}{{ ', on one condition' if is_conditional }}.

# Against two counts
claim_counts: >-
  The count went from {{ before | number }} to {{ after | number }}
  {%- if ratio is not none %}, which is {{ ratio | change }}.
  {% else %}. No percentage can be worked out from a start of zero.{% endif %}
claim_counts_agree: So the arithmetic holds.
claim_counts_smaller: That is a smaller change than was claimed.
claim_counts_disagree: So these counts do not move in the direction claimed.
claim_chance: >-
  {% set p = 'p < 0.001' if p_value < 0.001 else 'p = %.2g' % p_value %}
  {% if not is_beyond_chance %}Chance alone could {{ 'easily ' if p_value >= 0.2 }}do this: with no real change, a gap this
  large would arise in {{ p_value | percent }} of cases ({{ p }}).
  {% elif is_unusual %}The gap is more than chance ({{ p }}), and more than a whole city's usual
  swing from year to year. Places picked in a bad spell often swing further.
  {% else %}The gap is more than chance ({{ p }}), but cities often swing this much from one year to
  the next.{% endif %}
claim_may_be_chance: A gap of this size could be chance.
claim_despite_counts: >-
  That falls short of the claim, which could hold only against what would have happened without the system.
claim_counts_no_cause: Two counts cannot show what the system did or did not cause.

# Against a forecast
claim_hit_rate: >-
  The predictions captured {{ found.value | percent }} of events
  {%- if found.low is not none %} (likely range: {{ found.low | percent }} to {{ found.high | percent }}){% endif %}.
claim_rate_holds: The records bear this figure out.
claim_rate_beyond: The figure claimed is {{ 'below' if is_ceiling else 'above' }} the likely range.
claim_rate_not_firm: The figure is not ruled out, but the test of the predictions gave no firm answer.
claim_baselines: >-
  {% if verdict == 'beats_baselines' %}That beat simple methods given the same area and hours.
  {% elif verdict == 'no_better' %}Simple methods given the same area and hours did as well.
  {% elif verdict == 'worse' %}A simple method given the same area and hours did better.
  {% else %}Whether that beats simple methods could not be told.{% endif %}

# With nothing to check against
claim_no_evidence: No figures were given against which to check it. That makes it neither true nor false.
claim_ask_source: Which records, places and dates does the figure come from, and who worked it out?
claim_ask_selection: >-
  How were the places chosen? Places picked in a bad spell tend to improve with no help at all.
claim_ask_comparison: What happened over the same months in similar places without the system?
claim_ask_earlier_years: What were the counts, month by month, in the three years before?
claim_ask_next_door: Did crime rise nearby, or did the way of recording it change?
claim_ask_area_flagged: >-
  How much of the city was flagged, and for how long? Flagging everywhere captures everything.
claim_ask_baseline: How many events would a map of last year's crime have captured in the same area?
claim_ask_issued_first: Were the predictions saved before the events, and how many came to nothing?
