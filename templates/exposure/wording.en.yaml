chapter:
  exposure: Who bore it?

exposure_short:
  uneven: Some groups more than others
  even: No large gap between groups
  cannot_tell: Cannot tell
# A group's label may be an adjective, such as Black, or a noun, such as Renters.
exposure_who: >-
  {{ group }}{% if not group.lower().endswith(('s', 'people', 'men', 'children')) %} {{ noun | default('residents') }}{% endif %}
exposure_multiple: >-
  {{ 'about' if ratio.value | number == '1' else ratio.value | decimals(2) ~ ' times' if 1.2 <= ratio.value < 1.3
  else ratio.value | number ~ ' times' }}
exposure_range: >-
  {% if ratio.low is not none and ratio.low | number != ratio.high | number %}(census error: {{ ratio.low | number }}
  to {{ ratio.high | number }}){% endif %}
exposure_gap:
  deployment: >-
    {% set range = say('exposure_range', ratio=ratio) %}
    {{ say('exposure_who', group=group) | sentence_case }} were {{ say('exposure_multiple', ratio=ratio) }} as likely
    to live in a treated area as {{ say('exposure_who', group=reference) }}{{ ' ' ~ range if range }}.
  otherwise: >-
    {% set range = say('exposure_range', ratio=ratio) %}
    Per person, {{ say('exposure_who', group=group) }} had {{ say('exposure_multiple', ratio=ratio) }} as many
    {{ label }} in their neighbourhoods as {{ say('exposure_who', group=reference) }}{{ ' ' ~ range if range }}.
exposure_one_sided:
  deployment: >-
    The treated areas were home to {{ say('exposure_who', group=group) }}, and to no {{ say('exposure_who', group=reference) }}.
  otherwise: >-
    The {{ label }} fell where {{ say('exposure_who', group=group) }} live, and never where
    {{ say('exposure_who', group=reference) }} do.
exposure_income_gap:
  deployment: >-
    Residents of the poorest areas were {{ say('exposure_multiple', ratio=ratio) }} as likely to live in a treated
    area as those of the richest.
  otherwise: >-
    Per person, the poorest areas had {{ say('exposure_multiple', ratio=ratio) }} as many {{ label }} as the richest.
exposure_extent_citywide: The gap is found all over the city.
exposure_extent_local: The gap may not hold all over the city.
exposure_extent_unknown: Too few areas lie behind the gap to say whether it is citywide.
exposure_doubt_chance: The records are too few to tell a real gap from chance.
exposure_doubt_census: The census counts are too rough to settle whether there is a gap.
exposure_no_gap: >-
  No two groups could be compared. {{ reason or 'That needs at least two groups of residents, or incomes.' }}
exposure_everywhere: Every resident lives in a treated area. That does not show where patrols went within it.
exposure_missing_places: It needs the places that were flagged or patrolled.
exposure_crime_briefly: >-
  Reported crime there was {{ say('exposure_multiple', ratio=ratio) }} as high.
exposure_others: >-
  The rate was also higher for
  {% for group, ratio in groups %}{{ say('exposure_who', group=group) }} ({{ say('exposure_multiple', ratio=ratio) }}){{ '.' if loop.last else ' and' if loop.revindex == 2 else ',' }} {% endfor %}
exposure_areas_not_people: This describes areas, not individuals.
exposure_missing_records: It needs more records, or more exact counts of residents.
exposure_missing_groups: It needs census counts of each area's residents by group, or its income.
exposure_against: >-
  {% set excess = against.excess.value %}
  {{ 'Counting reported crime instead gives' if yardstick == 'crime' else 'Simply flagging the places with most past crime would have given' }}
  a ratio of {{ against.ratio.value | number }}.
  The ratio for the {{ label }} is {{ 'much the same' if 0.8 < excess < 1.25 else 'higher' if excess > 1 else 'lower' }}.
  {% if yardstick == 'crime' %}Reports depend on who calls the police, so they are a yardstick and not the truth.{% endif %}

exposure_people_gap: >-
  {% set range = say('exposure_range', ratio=ratio) %}
  For their numbers, {{ say('exposure_who', group=group, noun='people') }} were the subject of
  {{ say('exposure_multiple', ratio=ratio) }} as many {{ label }} as
  {{ say('exposure_who', group=reference, noun='people') }}{{ ' ' ~ range if range }}.
  {% if left_out %}For {{ left_out | percent }}, the group is unknown or has no count of residents.{% endif %}
exposure_people_spellings: "{{ group }} includes “{{ labels | join('”, “') }}”."
exposure_people_no_gap: The {{ label }} could not be compared by the person's own group. {{ reason or '' }}
exposure_people_change:
  clear: >-
    After launch, {{ label }} of {{ say('exposure_who', group=group, noun='people') }}
    {{ 'in the treated areas' if is_compared }} {{ 'rose' if ratio.value > 1 else 'fell' }}
    {{ (ratio.value - 1) | abs | percent }}{{ ' against the trend elsewhere' if is_compared else ', for whatever reason' }}.
  unclear: >-
    After launch, {{ label }} of {{ say('exposure_who', group=group, noun='people') }}
    {{ 'in the treated areas showed no clear change against the trend elsewhere' if is_compared else 'showed no clear change' }}.
exposure_people_no_residents: There is no count of residents to set this against.
exposure_people_no_reference: No record is labelled as the reference group, {{ reference }}.
exposure_people_unseen: >-
  No record's label was matched to {{ groups | listing }}. If the records use another name for such a group, give it
  under group_labels.
exposure_people_unplaced:
  kept: Records with no place count in the rates by the person's own group.
  left_out: >-
    Records with no place are left out of the rates by the person's own group, because more than a tenth of the others
    lie outside these areas.
exposure_much_without_group: >-
  More than a tenth of the {{ label }} give no group for the person, or one with no count of residents. They are
  listed, but are in no group's rate, and could change the result.
exposure_change_undated: >-
  A change at launch could not be measured. That needs dated records from before and after a lasting deployment.
exposure_change_unplaced: A change at launch could not be measured, because the records could not be put in the treated areas.

exposure_none_placed: Nothing that was counted has a place in these areas.
exposure_no_members: No member of this group lives in these areas.
exposure_reference_has_none: There is nothing to compare with, because none fell in the neighbourhoods of the reference group.
exposure_no_variation: The areas do not differ in their counts, or in their make-up.
exposure_few_members: Withheld, because it would describe fewer than 10 people.
exposure_too_few: Withheld, because the counts are too small to publish.
exposure_much_outside: >-
  More than a tenth of the {{ label }} lie outside these areas or have no place, and are left out of the
  comparison of neighbourhoods. Boundaries that cover the whole jurisdiction could change the result.
exposure_much_uninhabited: >-
  More than a tenth of the {{ label }} fell where nobody is known to live, and are in no group's rate.
  Census counts say nothing about who works or travels there.

exposure_default_reference: The reference group is the largest, {{ group }}.
exposure_apportioned: >-
  The counts came in other boundaries. Each was divided among the areas that it overlaps, by their
  residents. That evens out differences, so the true gaps may be wider.
exposure_crime_unplaced: The records of “{{ data }}” could not be put in these areas, so they are no yardstick here.
exposure_crime_too_few: The records of “{{ data }}” are too few in these areas to serve as a yardstick.
exposure_part_treated: An area that was partly treated counts in part, as if its residents were evenly spread.
exposure_yardstick_crime: >-
  Reported crime here means {{ nature | listing(3) if nature else 'the records chosen' }} from “{{ data }}”, {{ period | span }}.
  {% if origin != 'public_reports' %}It may include offences that the police found themselves, which follow patrols.{% endif %}
exposure_yardstick_baseline: >-
  The simple method flags the places with most past crime, for the same area and hours as the forecast
  that was scored.

exposure_scope: >-
  {{ found.areas | length | count_of('area') }}
  {% if found.total is not none %}· {{ found.total | number }}
  {{ 'residents in treated areas' if found.kind == 'deployment' else found.label ~ ' counted' }}{% endif %}
  {% if found.period %}· {{ found.period | span }}{% endif %}
  {% if found.outside %}· {{ found.outside | number }} left out, in none of the areas{% endif %}
  {% if found.areas_without_residents %}· {{ found.areas_without_residents | count_of('area') }} with no known
  residents left out{% if found.without_residents %}, holding {{ found.without_residents | number }}{% endif %}{% endif %}
exposure_cell: >-
  {% if estimate.value is none %}–{% else %}{{ estimate.value | number }}
  {% if estimate.low is not none %}({{ estimate.low | number }} to {{ estimate.high | number }}){% endif %}{% endif %}
exposure_limits: "{{ 'under 0.01' if estimate.low < 0.005 else estimate.low | number }} to {{ 'over 100' if estimate.high > 100 else estimate.high | number }}"
exposure_change_cell: >-
  {% if ratio.value is none %}–{% else %}{{ ratio.value | change }} ({{ ratio | between }}){% endif %}
exposure_row:
  crime: Reported crime there
  baseline: A simple method's boxes there
exposure_ratios_title:
  deployment: >-
    {{ say('exposure_who', group=lead.group) | sentence_case }} were {{ say('exposure_multiple', ratio=lead.ratio) }}
    as likely to live in a treated area
  otherwise: >-
    {{ say('exposure_who', group=lead.group) | sentence_case }} had {{ say('exposure_multiple', ratio=lead.ratio) }}
    as many {{ found.label }} in their neighbourhoods
exposure_ratios_note: >-
  Each diamond is a group's rate against the rate for {{ say('exposure_who', group=found.reference_group) }}.
  {% if rows | selectattr('estimate.low') | list %}Its line shows the census's error.{% endif %}
  {% if rows | rejectattr('is_main') | list %}The grey rows below it show the same group with something else counted.{% endif %}
exposure_people_title: >-
  {{ say('exposure_who', group=lead.group, noun='people') | sentence_case }} were the subject of
  {{ say('exposure_multiple', ratio=lead.ratio) }} as many {{ found.label }}, for their numbers
exposure_change_title: >-
  How {{ found.label }} of each group changed after launch
  {%- if found.launch.has_comparison %} in the treated areas, against the trend elsewhere{% endif %}
exposure_change_note: Each diamond lies on the line of its likely range. A line that crosses the middle shows no clear change.
exposure_shade: >-
  {% macro amount(rate) %}{{ rate | percent if kind == 'deployment' else (rate * 1000) | number }}{% endmacro %}
  {% if low is none %}None{% elif high is none %}Over {{ amount(low) }}
  {% elif not low %}Up to {{ amount(high) }}{% else %}{{ amount(low) }} to {{ amount(high) }}{% endif %}
exposure_shade_withheld: Withheld
exposure_shade_empty: No known residents
exposure_map_title: >-
  {% set few = found.concentration %}
  {% if few %}Half of the {{ found.label }} fell on {{ few.holding_half | number }} of the {{ few.among | number }}
  {{ 'spots ever flagged' if few.of == 'places' else 'areas' }}
  {% elif found.kind == 'deployment' and found.total %}{{ found.total | number }} people live in the treated areas
  {% else %}Where it fell{% endif %}
exposure_map_alt: >-
  A map of {{ found.areas | length | count_of('area') }}, darker where the rate is higher.
  {{ say('exposure_map_title', found=found) }}.
exposure_map_note: >-
  {% if found.kind == 'deployment' %}Shading shows the share of each area that was treated.
  {% else %}Shading shows each area's {{ found.label }} per 1,000 residents. A business district can stand out because few people live there.{% endif %}
  {% if found.is_rounded %}Counts under 8 are withheld, and the others are rounded to the nearest 5.{% endif %}
