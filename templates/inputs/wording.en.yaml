# Why a row was left out.
excluded:
  malformed: More cells than the table has columns
  filtered_out: Not among the records that the audit asked for
  no_date: No date
  unreadable_date: Date could not be read
  outside_period: Outside the period covered
  no_count: No count
  unreadable_count: Number could not be read
  sum_of_areas: A total of the other areas
  sum_of_categories: A total of other categories, counted only if asked for by name
  no_id: No area id
  no_shape: No boundary
  no_location: No location
  unreadable_location: Location could not be read
  unmatched_address: Address is not in the table of addresses
  ambiguous_address: Address could be in more than one area
  outside_areas: Outside every area
  unknown_area: Names an area that is not in the boundary file
  repeated_id: Further row for an event already counted
  unreadable_window: No end, or an end before its start
  no_score: No score
  no_outcome: No outcome recorded
  unreadable_outcome: Outcome is neither yes nor no

# Findings.
rows_without_place: >-
  “{{ data }}” has {{ rows | count_of("row") }} with no location ({{ share | percent }} of those that one part of
  the audit asked for). Such a row is left out of every figure that depends on place.
addresses_unplaced: >-
  “{{ data }}” has {{ rows | count_of("row") }} ({{ share | percent }}) whose address is not in the table of
  addresses, or could be in more than one place. Such a row counts in totals, but in no figure that depends on place.
rows_left_out: >-
  {{ rows | count_of("row") }} of “{{ data }}” ({{ share | percent }}) could not be used:
  {{ say("excluded", case=reason) | lower }}.
unreadable_cells: >-
  In “{{ data }}”, {{ count | count_of("cell") }} of “{{ column }}” could not be read as a number.
  Such a cell is treated as unknown, not as zero.
unmatched_ids: >-
  “{{ data }}” has {{ count | count_of("id") }} matching no area
  {%- if ids %}{{ ", including" if count > ids | length else ":" }} {{ ids | listing(20) }}{% endif %}.
ids_kept_apart: >-
  “{{ data }}” has ids that differ only by case or leading zeros, which were taken to be different
  areas: {{ ids | listing(20) }}.
repeated_ids: >-
  In “{{ data }}”, an id that another row also has appears in {{ rows | count_of("further row") }}
  ({{ share | percent }}). Every row was counted, so one event may count more than once.
repeated_periods: >-
  “{{ data }}” has {{ rows | count_of("further count") }} for an area and period that already had
  one. The counts were added together, which is wrong if they are copies.
filter_values_unmatched: >-
  A filter on “{{ column }}” lists “{{ listed | join("”, “") }}”, which no row of “{{ data }}” has.
  A misspelt value would change what is counted.
clock_change: >-
  “{{ data }}” has {{ rows | count_of("row") }} timed in an hour that a change of the clocks skipped
  or repeated. {{ 'It' if rows == 1 else 'Each' }} was kept, on the day and at the time written.
no_time_of_day: >-
  “{{ data }}” has {{ rows | count_of("row") }} with a date but no readable time of day. {{ 'It' if rows == 1 else 'Each' }} was
  placed at the start of its day.
much_outside_span: >-
  {{ share | percent }} of the rows of “{{ data }}” fall outside the span in which its records are
  dense, {{ start | day }} to {{ end | day }}, and were left out.
period_beyond_records: >-
  The period given for “{{ data }}” is longer than the span in which its records are dense,
  {{ start | day }} to {{ end | day }}. Missing records can look like a change in crime.
shapes_repaired: >-
  In “{{ data }}”, faults such as an outline that crosses itself were repaired in
  {{ count | count_of("shape") }}.
areas_without_residents: >-
  “{{ data }}” gives no number of residents for {{ count | count_of("area") }}:
  {{ ids | join(", ") }}{{ " and others" if count > ids | length }}.
copied_files: >-
  {% if files[1:] %}Some files of “{{ data }}” are exact copies of others and were not counted again:
  {% else %}One file of “{{ data }}” is an exact copy of another and was not counted again:{% endif %}
  {{ files | listing }}.

# Choices.
covered_span: >-
  No period was given, so the records are taken to be complete from {{ start | day }} to
  {{ end | day }}, the span in which they are dense.
undated: The file has no dates; every row is taken to fall within the period given.
local_clock: >-
  Times are read as local clock times. If the clocks changed, and skipped or repeated a time, the record
  stays on the day that it gives.
moved_to_zone: Times in UTC, or with an offset from it, were moved to the clock of {{ zone }}.
dates_moved_to_zone: >-
  Dates stored in UTC were moved to their day in {{ zone }}. The times of day beside them were taken
  to be local.
projection: Distances are measured in the projection {{ name }}.
edge_rule: >-
  A point on the edge between two areas counts once, in
  {{ "the cell to its north or east" if is_grid else "the one whose id comes first" }}.
placed_by_address: >-
  Rows without coordinates were looked up in a table of addresses. Matched to a house: {{ houses | number }};
  to the middle of a block: {{ blocks | number }}; to an intersection: {{ crossings | number }}. Not in the
  table: {{ unmatched | number }}. Left unplaced because they could be in more than one place:
  {{ ambiguous | number }}.
numbers_are_blocks: Nearly every house number ends in 00, so each was taken to stand for its hundred block.
grid_over_events: >-
  No boundary was given, so the grid covers each square of about a kilometre in which these records have an event.
kept_without_place: >-
  The audit compares no areas, so {{ rows | count_of("row") }} without a location stayed in the count.
shapes_joined: >-
  Shapes that share an id were joined into one area:
  {{ ids | join(", ") }}{{ " and others" if count > ids | length }}.
measure_read: Each period has several columns, and the one labelled {{ name }} was read.
fiscal_years: The years are fiscal years, and the first of them begins on {{ start | day }}.
