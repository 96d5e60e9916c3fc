# The fixed words of page one, and the terms that follow it.
translation:
  title: Summary in translation
  notice: This translation is model-made. Where it differs from the English report, the English governs.
# Each in its own language, for the reader who needs it.
translation_offered:
  es: "Hay un resumen en español: summary.es.pdf o summary.es.html."

page_one:
  name: Summary
  kicker: Audit of a predictive-policing system
  logo: Logo of {{ auditor or "the auditor" }}
  system: System
  vendor: from {{ vendor }}
  period: Period
  auditor: Auditor
  funded_by: Audit paid for by
  not_stated: Not stated
  decision: Decision{% if due %} due {{ due | day }}{% endif %}
  purpose: What it is meant to do
  to_say_more: To say more, {{ (needs | string)[0] | lower }}{{ (needs | string)[1:] }}
  serious: "{{ 'A serious finding' if count == 1 else 'Serious findings' }}"
  more: The report gives {{ count }} more.
  contradicted: >-
    The audit's results contradict the answer given to “{{ item.asked }}”, which was “{{ item.chosen }}.”
  unassessed: Not assessed
  no_proof: Missing evidence does not show that the system failed, or that it worked.
  left_to_you: The question left to you
  no_score: Should this be done at all? No figure can settle that, and this report gives no overall score.
  issued: >-
    Issued {{ issued | day }}{% if as_of %}, with facts as of {{ as_of | day }}{% endif %}.
  signed: Signed by “{{ signer }}”; the last chapter says how to check.
  signature: The digital signature shows who issued this report, not that the system is approved.
unassessed:
  data: whether the data can be trusted
  dosage: whether the system was used
  accuracy: how well it predicts
  outcomes: whether crime changed
  exposure: who bore it
  roi: whether it was worth the cost

page_one_standing:
  draft_mark: DRAFT
  draft: "DRAFT: the findings may change."
  interim: Interim report.
  final: Final report.
  follows_plan: The audit follows the plan.
  loosened: Defaults loosened

page_one_community:
  what: What it is
  evidence: What evidence exists
  evidence_is: >-
    This audit had {{ datasets | count_of("set of records", "sets of records") if datasets else "no data" }},
    and {{ "a document for " ~ documented if documented else "no document for any" }} of its {{ questions }} checklist questions.
  withheld: What was withheld
  withheld_is: The answer to “{{ item.asked | truncate(110) }}” was {{ say("hearing_wait", item=item) }}.
  none_withheld: No unanswered or refused request is on record.
  ask: Questions to ask

page_one_funder:
  award: Award
  spent: Cash costs
  share_spent: or {{ share | percent }} of the award
  to_keep: To keep it
  yearly: "{{ cost | money(currency) }} a year"
  target: Target for {{ label }}
  actual: >-
    Actual: {{ ratio | change }} from all causes ({{ "met" if is_met else "not met" }}).
    Did the system itself bring the promised change? {{ say("target", case=verdict) }}.
  cash_saved: Cash saved
  time_freed: Officer time freed
  hours: "{{ hours | count_of('hour') }}"
  social_value: Social value{{ ", if no crime moved" if is_local }}
  none_given: None given
  none_counted: None counted

page_one_progress:
  report: Report {{ look }} of {{ looks }}
  measure: >-
    {{ measure.label | sentence_case }}: {{ "about" if measure.is_rounded }} {{ measure.to_date | number }} of
    {{ measure.target | number }} ({{ say("progress_standing", case=standing) | lower }}).

terms_title: Words used in this report
term:
  likely_range:
    word: Likely range
    means: >-
      Where the true figure probably lies. Such ranges are made to hold it 95 times in 100.
      {% if progress and progress.looks > 1 %}Those for the effect on crime are wider ({{ progress.level | fine_percent }}), so that
      the ranges of all {{ progress.looks }} reports hold together that often.{% endif %}
  cannot_tell:
    word: Cannot tell
    means: The records are too few or too weak to answer. It does not mean “no”.
  event:
    word: Event
    means: One recorded crime, call or other incident.
  flagged:
    word: Flagged
    means: Picked out by the system. A flagged patch of ground is a “box”, and the hours that it is flagged for are its “window”.
  caught:
    word: Caught
    means: >-
      An event is caught if it happened in a flagged place at the flagged time. It does not mean an arrest.
      A prediction “came true” if it caught an event.
  simple_method:
    word: Simple method
    means: A way of picking places that needs no vendor, such as taking those with the most past crime.
  outcome:
    word: Outcome
    means: >-
      Something counted to judge the system. A “primary” outcome is what it was meant to change, a “process”
      outcome counts police activity, and a “control” should not move.
  treated:
    word: Treated area
    means: An area where the system was used.
  spec:
    word: The spec
    means: The auditor's written settings for this audit, printed at the end of the report.
  checklist:
    word: Checklist
    means: A list of questions about the system that figures alone cannot answer.
