# The words of what only the HTML has: its bar, its look-up of areas, and its tables of numbers.
bar_name: Around this report
bar_summary: Summary
bar_contents: Contents
bar_signature: Who signed it, and how to check
bar_find: Find an area

found_none: No area in this report has that name. Try a part of the name, or look at the tables under the maps.
found_more: More areas match. Type more of the name.
map_needs_scripts: To see the map, open this file in a web browser, or read the PDF.
found_caution: Counts of events are rounded to protect privacy. A single area's figures swing widely by chance, so they prove nothing alone.
show_on_map: Show on the map
map_how_to: >-
  Point at an area or tap it for its figures, or find it by name at the top of the page.
  By keyboard, select the map and press N or P for the next or previous area.

show_numbers: Show the numbers
show_areas: Show {{ 'the area' if areas == 1 else 'all ' ~ areas | number ~ ' areas' }} in a table
show_more_areas: Show more areas
first_rows: These are the first {{ most | number }} rows. All are in tables/{{ table }}.csv.
download: Download
column_row: Row
column_period: Period
column_note: Note
column_expected: Expected
column_unknown: Unknown
column_estimate: Estimate
column_likely_range: Likely range

areas_of_outcome: "{{ outcome.label | sentence_case }}, after launch"
area_column:
  name: Area
  role: Status
  after: Events after launch
  expected: Events expected
  against_expected: Against expected
  against_before: Against the rate before
  per_1000: Events per 1,000 residents
  per_square_km: Events per km²
  count: "{{ label | sentence_case }}"
  share_treated: Share of the area treated
  residents: Residents
  rate: "{{ label | sentence_case }} per 1,000 residents"
  cluster: Pattern
  events: Events
area_role:
  treated: targeted
  buffer: not targeted, but next door
  comparison: not targeted
  other: not used in the analysis
  no_data: no data
area_hidden:
  under_eight: under 8
  under_five: under 5
  protects_another: withheld
  few_residents: too few to publish
  otherwise: ""
