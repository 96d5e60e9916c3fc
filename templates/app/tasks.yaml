# The pages of questions, by group. words.yaml names the groups, and orders them for each reader.
#   key          the part of the spec that the page edits, with a space between its levels
#   title        the page's heading
#   unlocks      what the report can say once it is answered
#   fields       the keys that are asked for. Default: all of them
#   more         the keys under "More options". Default: those that no page asks for
#   entry        what one entry is called, if the key holds a list or a mapping
#   named_after  a section whose names the entries take
#   after        a page that must be answered first
#   then         the page that follows. Default: the list of tasks

about:
  system:
    key: system
    title: What is the system?
    unlocks: Says on page one what is being audited, who sells it and what it is for.
  audit:
    title: Who is auditing it, and why now?
    unlocks: Puts your name, your funder and the decision that is due on page one.
    fields: [title, auditor, funded_by, decision, as_of, translations]
    more: [audience, paper, logo, timezone]

claims:
  claims:
    key: claims
    title: What has been claimed for it?
    unlocks: Words alone put a claim on the record. With two counts or an outcome, the report tests it.
    entry: claim
    fields: [says, by, change, before, after, outcome]

outcomes:
  when:
    key: deployment
    title: When was it used?
    unlocks: The report compares the time after this date with the time before it.
    fields: [start, end]
    more: [announced, other_events, predictions, dates, waves]
    then: where
  where:
    key: deployment
    title: Where was it used?
    unlocks: Areas without the system show what would have happened anyway.
    fields: [areas, treated, selection]
    after: when
    then: outcomes
  outcomes:
    key: outcomes
    title: What was it meant to change?
    unlocks: Answers “Did crime change because of it?” Choose before you look at any result.
    entry: outcome
    fields: [data, nature, target]
    after: when

money:
  costs:
    key: roi costs
    title: What did it cost?
    unlocks: Answers “Was it worth the cost?” Add the licence, training and overtime one at a time.
    entry: cost
    fields: [name, amount, per, budget]
  savings:
    key: roi savings
    title: What did it save?
    unlocks: Reports cash saved and officers' time freed, each on its own line.
    entry: saving
    fields: [name, kind, amount, per]
  crime_costs:
    key: roi crime_costs
    title: What does one crime cost?
    unlocks: Puts a value on the crimes prevented, and says how many it takes to break even.
    entry: price
    fields: [table, offence, amount]
    named_after: outcomes
  money:
    key: roi
    title: Was there a grant, and which dates do the costs cover?
    unlocks: Sets spending against the award, and puts every amount in one year's prices.
    fields: [award, period, discount_rate]

progress:
  progress:
    key: progress
    title: How often do you report to the funder?
    unlocks: Sets the latest period beside the last one, the same one a year ago and the total to date.
    fields: [every, until]
    after: when
  targets:
    key: progress measures
    title: What did the award promise to do?
    unlocks: Counts things such as officers trained against their targets.
    entry: target
    fields: [data, nature, target, note]
    after: progress

dosage:
  dosage:
    key: dosage
    title: Did patrols go where it sent them?
    unlocks: Answers “Was the system used?” from a patrol log.
    entry: log
    fields: [data, predictions, predictions_issued]
  inputs:
    key: operation inputs
    title: What goes into a prediction?
    unlocks: Lists each kind of information that it uses, with any caution that applies.
    entry: input
  tactics:
    key: operation tactics
    title: What did officers do with the predictions?
    unlocks: Lists each tactic, such as a patrol or a home visit.
    entry: tactic
  usability:
    key: operation usability
    title: What did its users say of it?
    unlocks: Prints the results of a survey on whether officers could understand and use it.

accuracy:
  forecasts:
    key: forecasts
    title: Which predictions of places should be scored?
    unlocks: Answers “Did it predict better than simple methods?”
    entry: forecast
    fields: [predictions, events, nature, within, design, period]
  risk_scores:
    key: risk_scores
    title: Which scores of people should be tested?
    unlocks: Shows how often the scores were wrong, and for whom.
    entry: test
    fields: [data, flag_at, outcome_is, design]
  funnels:
    key: funnels
    title: What came of its alerts?
    unlocks: Follows alerts or listed people, stage by stage, to their results.
    entry: stage
    fields: [name, count, data]

exposure:
  exposure:
    key: exposure
    title: Who lives where the policing fell?
    unlocks: Answers “Who bore it?” from boundaries that have census figures.
    entry: comparison
    fields: [data, residents, reference_group]

findings:
  exhibits:
    key: exhibits
    title: Which tables of your own do you want?
    unlocks: Counts, shares or averages from any file, by month, area or any column, each with a chart.
    entry: table
    fields: [data, nature, by, measures]
  links:
    key: links
    title: Which records should be matched?
    unlocks: Shows how many alerts led to a stop, or how many shootings had no alert.
    entry: match
    fields: [from, to, by, within, before, after]
  findings:
    key: findings
    title: What did you find?
    unlocks: Prints your findings as your own words, apart from what was computed.
    entry: finding
    fields: [title, criteria, condition, cause, effect, evidence, headline]
  recommendations:
    key: recommendations
    title: What do you recommend?
    unlocks: Prints your recommendations, with the agency's position on each.
    entry: recommendation
  response:
    key: response
    title: What did the agency say to the draft?
    unlocks: Prints its reply in its own words.

more:
  evidence:
    key: evidence
    title: Documents to publish with the report
    unlocks: Copies them into the report's folder. Of other documents, the report gives only the name and a code that identifies the file.
  questions:
    key: questions
    title: Questions of your own
    unlocks: Adds them to the checklist.
    entry: question
  departures:
    key: registration
    title: Reasons for departing from the plan
    unlocks: Prints your reason beside each change made since the plan was registered.
    fields: [reasons]
    more: [plan]
