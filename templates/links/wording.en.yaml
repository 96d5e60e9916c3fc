chapter:
  links: Which records match?

link_heading: From “{{ link.data }}” to “{{ link.other }}”
link_rule: >-
  A record in “{{ other }}” matches one in “{{ data }}” if it
  {% if within %}is within {{ within }} of it{% else %}has the same id{% endif %}
  {%- if before or after %}, and from {{ before ~ " before it" if before else "the same moment" }} to
  {{ after ~ " after it" if after else "the same moment" }}{% endif %}.
link_short: "{{ 'Too few to publish' if share is none else share | fine_percent | sentence_case ~ ' do' }}"
link_answer: >-
  Of {{ say("under_eight") if rows is none else rows | number }} records in “{{ data }}”,
  {{ say("under_eight") if linked is none else linked | number }}
  {% if share is not none %}({{ share | fine_percent }}){% endif %} have a match in “{{ other }}”.
link_answer_unknown: >-
  For {{ say("under_eight") if unknown is none else unknown | number }} it is unknown, because they have no id or
  place, or fall outside the other file's dates
  {%- if share is not none %}; of the rest, {{ share | fine_percent }} have a match{% endif %}.
link_answer_chance: By chance alone, {{ share | fine_percent }} would have one.
link_too_short: The records cover too short a time to show how many would match by chance.
link_chance_means: >-
  Chance is measured by moving each record to other weeks, at the same place, weekday and hour, and looking
  again. Records that cover a week or less are moved to other days.
link_people_rounded: This link concerns people, so its counts are rounded to the nearest 5, and withheld if they are under 8.
link_none: >-
  No record in “{{ data }}” has a match in “{{ other }}”. Either none belong together, or the two files
  differ in their ids, clocks or coordinates.
link_mostly_chance: >-
  Half or more of the matches in the link “{{ name }}” would occur by chance. A shorter time or distance would
  tell real ones apart better.
link_title: "{{ side.share_linked.value | fine_percent | sentence_case }} of “{{ side.data }}” have a match in “{{ side.other }}”"
link_column: {share: Share, chance: By chance alone}
link_side: "{{ side.data | sentence_case }} with a match"
link_note: >-
  Each bar is the share of a file's records that have a match.
  {% if sides | selectattr("unknown") | list %}Hatching adds those for which it is unknown.{% endif %}
  {% if sides[0].share_by_chance %}The cross is the share that would match by chance.{% endif %}
