chapter:
  funnels: What came of the alerts?

funnel_short: >-
  {% if share is none %}Too few to publish{% else %}{{ stage | sentence_case }}: {{ share | percent }}{% endif %}
funnel_answer: >-
  {% for stage in stages %}{{ stage.name | sentence_case }}:
  {{ "withheld" if stage.count is none else stage.count | number }}
  {%- if not loop.first and stage.share is not none %} ({{ stage.share | percent }}){% endif %}.
  {% endfor %}
funnel_answer_unknown: >-
  For {{ unknown | number }}, no result is known{% if share is not none %}; of the rest,
  {{ share | percent }} reached “{{ stage }}”{% endif %}.
funnel_needs_comparison:
  alerts: It needs the results of similar calls that did not come from the system.
  people: It needs what happened to similar people who were not on the list.
funnel_gauge: "{{ share | percent }} reached the second stage"
funnel_empty: There is no case with a known result to take a share of.
funnel_much_unknown: >-
  So many results are unknown that the share reaching “{{ stage }}” could be anywhere from
  {{ least | percent }} to {{ most | percent }} of the stage before.
funnel_unlinked: >-
  No row of “{{ later }}” that counts as “{{ stage }}” shares an id with a case in “{{ earlier }}”. Either none
  led there, or the two files number their cases differently.
funnel_title: >-
  {{ last.share_of_first.value | percent | sentence_case }} of “{{ first.name }}” reached
  “{{ last.name }}”
funnel_alt: >-
  A bar for each stage. {% for stage in stages %}{{ stage.name }}: {{ stage.count | number }}. {% endfor %}
funnel_note: >-
  Each bar is the number known to have reached a stage.
  {% if stages | selectattr("unknown") | list %}Hatching adds those whose result is unknown.{% endif %}
funnel_column: {stage: Stage, count: Count, share: Share of the first stage}
funnel_bar: "{{ count | number }}{% if unknown %}, and {{ unknown | number }} unknown{% endif %}"
