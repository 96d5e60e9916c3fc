# The catalogue: every finding, reason and answer, as a code and its sentence.
# All the *.en.yaml files share one set of codes. Sentences are Jinja templates; their filters
# (number, percent, change, between, span, day and others) are in auditkit/core/wording.py.

question_data: Can the data be trusted?
question_dosage: Was the system used?
question_accuracy: Did it predict better than simple methods?
question_outcomes: Did crime change because of it?
question_exposure: Who bore it?
question_roi: Was it worth the cost?
question_process: Did police activity change because of it?
question_measured: Did {{ "“" ~ labels[0] ~ "”" if labels | length == 1 else "the outcomes" }} change because of it?
question_scores: Was it right about the people it flagged?
question_flags: Whom did it flag?
question_funnel:
  alerts: What came of the alerts?
  people: What happened to the people on the list?
question_links: Do the records in “{{ data }}” also appear in “{{ other }}”?
question_claims: "{{ 'Does the claim hold?' if count == 1 else 'Do the claims hold?' }}"

short_not_assessed: Not assessed
short_not_applicable: Does not apply
short_mixed: It depends on the outcome
short_no_faults: No faults found
short_minor_faults: Minor faults found
short_little_to_check: Only basic checks were possible
short_some_faults: Yes, with care
short_serious_faults: Only in part

missing_data: It needs the agency's records, with a date, a type and a place for each event.
missing_dosage: It needs a log of when and where officers patrolled.
missing_accuracy: It needs the system's dated predictions.
missing_outcomes: It needs crime records from before and after launch, and the places covered.
missing_exposure: It needs the places flagged or patrolled, and census counts of their residents.
missing_roi: It needs the contract, invoices and staff time.

open_questions: >-
  {% if open == all %}None of the {{ all }} checklist questions has an answer yet.
  {% elif not open %}All {{ all }} checklist questions have an answer.
  {% else %}Of the {{ all }} checklist questions, {{ open }} {{ 'has' if open == 1 else 'have' }} no answer yet.{% endif %}
likely_range_means: >-
  A “likely range” is where the true figure probably lies (a 95% confidence interval
  {%- if progress and progress.looks > 1 %}, or {{ progress.level | fine_percent }} for the effect on crime{% endif %}).

data_rows: >-
  {{ 'All' if used == read and read > 1 else used | number ~ ' of' }} {{ read | count_of('relevant row') }} could be used.
data_flagged: >-
  The checks found: {% for each in screens[:3] %}{{ say('screen', case=each) | lower }}{{ '; ' if not loop.last }}{% endfor %}
  {{- '; and more' if screens[3:] }}. See the chapter on the data.
data_faults: >-
  {% if faults %}The checks found
  {{ faults | count_of('further fault' if are_further else 'fault') }}, set out in the chapter on
  the data.{% else %}The checks cannot show what was never recorded.{% endif %}

gauge_rows: "{{ share | percent }} of rows used"
gauge_ratio: ← fewer · more →
gauge_alt: >-
  {% if gauge.kind == 'share' %}A bar filled to {{ gauge.estimate.value | percent }}.
  {% else %}A dot at {{ gauge.estimate.value | number }} times, on a scale with 1 in the middle.{% endif %}

attached:
  spec: The audit's settings, as understood
  results: Every figure in the report
  logo: The auditor's logo
  run: The date of issue, and the versions of the programs used
  registration: The registered plan, with its signatures
  plan: The plan itself, whose hash is its fingerprint
characters_not_drawn: >-
  The PDF's fonts lack some characters, which it shows as codes: {{ codes | listing }}.
  The HTML report shows them as typed.

chapter:
  methods: Methods, and how to check this report

progress_analysing: Reading and analysing the data
progress_drawing: Drawing the charts and maps
progress_printing: Laying out the PDF
progress_signing: Signing
