under_eight: under 8
counts_rounded: To protect privacy, counts under 8 are withheld and the others are rounded to the nearest 5.
key_under_eight: Under 8
rare_areas: Other areas, with under 8 records each
totals_withheld: >-
  {% if small == ['observed'] %}The count was under 8
  {%- if expected is not none %}, against about {{ expected | number }} expected without the system{% endif %}.
  {% elif small == ['before'] %}The count before the launch was under 8.
  {% elif small %}The count was under 8 both before and after the launch.
  {% else %}The count was under 8 in an earlier year.{% endif %}
  The exact figures are withheld, because so few events could identify someone.
reveals_small_count: Withheld, because it would reveal a count under 8.
totals_protect_another: >-
  The exact figures are withheld. With those of a related outcome, they would reveal a count under 8.
totals_protect_period: >-
  {% if about is not none %}The count was about {{ about | number }}
  {%- if expected is not none %}, against about {{ expected | number }} expected without the system{% endif %}.{% endif %}
  The exact figures are withheld, so that subtracting one report from another cannot reveal a count under 8.
plain_withheld: >-
  The plain before-and-after figures are withheld. With those of an earlier report, they would reveal a count under 8.
buffer_withheld: The figures next door are withheld, because they would reveal a count under 8.
claim_withheld: The exact counts are withheld for privacy, so the size of the change is not checked.
