chapter:
  error_costs: What do its mistakes cost?

costs_verdict:
  cheaper: Cheaper than never or always acting
  may_be_cheaper: May be cheaper than never or always acting
  may_be_no_cheaper: May be no cheaper than a simple rule
  no_cheaper: No cheaper than a simple rule
  cannot_tell: Cannot tell

costs_answer_totals: >-
  Its mistakes cost {{ system | number }}. Never acting would cost {{ never | number }}, and always
  acting {{ always | number }}.
costs_answer_range: >-
  {% if not least and most is none %}It made no mistakes, so it beats both whatever a miss costs.
  {% else %}It beats both only when a miss costs
  {% if most is none %}more than {{ say("costs_ratio", ratio=least) }}
  {% elif not least %}fewer than {{ say("costs_ratio", ratio=most) }}
  {% else %}{{ say("costs_ratio", ratio=least) }} to {{ say("costs_ratio", ratio=most) }}{% endif %}
  false alarms; this audit takes it to cost {{ say("costs_ratio", ratio=ratio) }}.{% endif %}
costs_ratio: "{{ '%.3g' % ratio if ratio < 10 else ratio | number }}"
costs_never_wins: Whatever a miss costs, it does not beat both of those rules.
costs_no_upper_end: It missed nothing, so no cost of a miss makes always acting cheaper.
costs_answer_not_endorsed: These costs rest on accuracy figures that this report does not endorse.
costs_answer_unknown: Its mistakes cannot be priced. {{ why }}

costs_never: Never act
costs_always: Always act
costs_as_used: The cut-off in use
costs_from_score: Flag from a score of {{ score }}
costs_from_coverage: Flag {{ coverage | percent }} of the area

costs_nothing_to_price: >-
  Costs of mistakes are given, but no forecast or risk score is tested, so there are none to price.
costs_unattributed: >-
  The spec does not say who chose the costs of a false alarm and a miss. They are a judgement about
  values, and decide the result.
costs_weights_unattributed: >-
  The spec does not say who chose the system's weights for offences. They decide where patrols go,
  and are a choice of policy, not a finding.

costs_title: "The cheapest choice on these records: {{ (best.label | string)[:1] | lower }}{{ (best.label | string)[1:] }}"
costs_alt: >-
  The cost of mistakes as more is flagged: {{ costing.never | number }} with none,
  {{ costing.system | number }} as used, and {{ costing.always | number }} with all. The least is
  {{ costing.best.cost | number }}.
costs_note: >-
  Each dot is a cut-off, the diamond is the one in use, and the band is the likely range.
  The cheapest was picked after seeing
  these records, so it would do somewhat worse on new ones.
costs_axis_flagged: Share flagged
costs_axis_cost: Cost of mistakes
