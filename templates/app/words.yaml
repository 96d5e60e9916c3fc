# How the app words the spec. A key is found by the longest ending of its path, without the names of
# entries: costs.name is preferred to name. One that is not listed is worded from its own name, and
# takes its help from the spec's model.

groups:
  about: The system and the audit
  files: Your files
  claims: Claims
  checklist: What is known about it
  outcomes: Did crime change because of it?
  money: Was it worth the cost?
  dosage: Was the system used?
  accuracy: Did it predict better than simple methods?
  exposure: Who bore it?
  progress: Reports to a funder
  findings: Your own tables and findings
  more: Further questions

order:
  oversight: [about, files, outcomes, dosage, accuracy, exposure, money, claims, checklist, findings, progress, more]
  funder: [about, files, outcomes, money, progress, dosage, claims, accuracy, exposure, checklist, findings, more]
  community: [about, claims, checklist, money, files, outcomes, exposure, dosage, accuracy, findings, progress, more]

# What to call a new entry.
names:
  outcomes: What should the report call it? For example, burglary
  crime_costs: Which crime is this the price of?
  funnels: What is being followed? For example, alerts
  exposure: What is being counted? For example, stops
  forecasts: Whose predictions are these?
  risk_scores: What are the scores called?
  dosage: What should the report call this log?
  exhibits: What is the table called? For example, alerts by month
  links: What is the match called? For example, stops after alerts
  progress.measures: What was promised? For example, officers trained
  questions: A short name for the question

labels:
  system.name: What is it called?
  vendor: Who makes it?
  purpose: What is it meant to do?
  title: Title
  auditor: Who is doing the audit?
  funded_by: Who is paying for the audit?
  decision: The decision that is due
  decision.question: What has to be decided?
  decision.due: When is the vote?
  as_of: On what date do your facts stand?
  audience: Who is the report for?
  paper: Paper size
  translations: Summaries in other languages
  timezone: Time zone
  says: What was said?
  claims.by: Who said it, and where?
  change: What change was claimed?
  claims.before: How many crimes were there before?
  claims.after: How many were there after?
  claims.outcome: Or check it against an outcome
  deployment.start: When did its use begin?
  deployment.end: What is the last day to evaluate?
  announced: When was it announced?
  other_events: Other things that could have changed crime
  grid: How wide is each square?
  areas.within: Which boundaries should it cover?
  deployment.areas: Which boundaries?
  treated: Which areas had the system?
  selection: How were those areas chosen?
  data: Which records?
  nature: Which offences?
  outcomes.target: What change was promised?
  outcomes.count: Which column holds the counts?
  data.residents: Who lives in each area
  outcomes.role: What part does it play?
  expect: Which way should it move?
  label: What the report calls it
  where: Keep only the rows that match
  costs.name: What was the money spent on?
  savings.name: What was saved?
  savings.kind: What kind of saving is it?
  amount: Amount
  per: How often?
  crime_costs.table: Use a published price
  crime_costs.offence: Which offence in that table?
  crime_costs.amount: Or give your own price
  award: The grant
  roi.period: The time that the costs cover
  predictions: Which predictions?
  predictions_issued: Or how many predictions were issued?
  events: Which records show what happened?
  forecasts.within: Which boundaries mark the study area?
  design: When were the predictions made?
  flag_at: From what score is a person flagged?
  outcome_is: What does the outcome record?
  exposure.residents: Which boundaries have the census figures?
  reference_group: Which group should the others be compared with?
  action: What should be done?
  recommendations.to: Who should do it?
  recommendations.due: By when?
  recommendations.response: What is the agency's position?
  reply: The agency's own words
  choice: Which is closest?
  answer: What is the answer?
  status: How well is it supported?
  evidence: Which document shows it?
  checklist.by: Who gave the answer?
  checklist.since: If a record was requested or refused, when?
  budget: What was budgeted for it?
  every: How often is a report due?
  until: When does the award end?
  progress.measures.target: What is the target?
  progress.measures.nature: Which kinds of row count?
  exhibits.by: Break it down
  exhibits.measures: The table's columns
  exhibits.nature: Which kinds of row?
  share: The share of rows that match
  exhibits.measures.count: The number of rows that match
  linked: The share that have a match
  sum: The total of
  mean: The average of
  median: The middle value of
  standard: A standard to meet
  min: At least
  max: At most
  links.from: Which records do you start from?
  links.to: Which records are looked for?
  links.by: Do they share a number?
  links.by.from: Its column in the first records
  links.by.to: Its column in the second
  links.within: If not, how far apart may they be?
  links.before: How long before?
  links.after: How long after?
  findings.title: The finding, in one sentence
  criteria: What should be so?
  condition: What is so?
  cause: Why do the two differ?
  effect: What follows from it?
  findings.evidence: Which documents show it?
  findings.headline: Put it on page one?
  publish: Which documents may anyone read?
  data.kind: What is in the file?
  columns: Which column holds what?
  columns.time: Date and time
  columns.category: Offence or type
  columns.x: Longitude or easting
  columns.y: Latitude or northing
  columns.location: Both coordinates
  columns.group: Race or other group
  addresses: Table of addresses and their points
  columns.id: Number or id
  origin: How did the records come to exist?
  data.step: How long is each period?
  data.period: The dates for which the records are complete
  box: How wide is each box?
  crs: Coordinate system
  across: The first and last period among the headers
  allow_unusable: Share of rows that may be unusable
  url: Where it is published
  sha256: Expected SHA-256 hash
  period.start: First day
  period.end: Last day
  across.start: First period
  across.end: Last period
  forecasts.period: Which dates should be scored?
  data.areas: Which boundaries do its areas belong to?
  arms: The arms of a trial
  blocks: Blocks of similar areas
  outcomes.space: The areas that are compared
  inputs.name: What is the information?
  inputs.kind: What kind is it?
  inputs.source: Who supplies it?
  tactics.name: What did they do?
  tactics.kind: What kind of action is it?
  tactics.times: How many times was it done?
  usability.answers: The statements that were put to them
  answers.agreed: How many agreed?
  answers.answered: How many answered?
  usability.invited: How many were asked to take part?
  usability.by: Who ran the survey, and when?
  response.by: Who replied, or was asked to?
  response.asked: When was the draft sent for comment?
  response.received: When did the reply come?

# Only where the model's own help is about writing YAML, or says no more than the label.
hints:
  system.name: " "
  vendor: " "
  purpose: " "
  decision: " "
  claims.by: For example, the police chief, at the council meeting of 4 March.
  claims.after: The two counts must cover equal lengths of time.
  deployment.start: For example, 2023-01-31. If your counts have numbered periods, give the number.
  deployment.treated: Leave them all unticked if the whole city had it.
  deployment.areas: Leave this unchosen if your records name their own areas.
  selection: Places picked for a bad spell improve on their own, and the report allows for that.
  nature: Leave them all unticked to count every row. The figures are totals for the whole file.
  per: " "
  costs.name: For example, the licence.
  amount: For example, $60,000.
  crime_costs.table: " "
  crime_costs.offence: Needed only if the name that you gave above is not one of these.
  design: " "
  choice: Only this choice is compared with what the audit finds.
  status: " "
  columns: " "
  data.kind: " "
  origin: " "
  savings.kind: " "
  deployment.end: Leave it blank for the end of your data.
  outcomes.data: " "
  outcomes.count: " "
  title: " "
  auditor: " "
  funded_by: " "
  claims.outcome: " "
  decision.question: For example, whether to renew the contract.
  costs.amount: For example, $60,000. For officers' time, give their hours under More options instead.
  savings.amount: For example, $20,000. For officers' time, give their hours under More options instead.
  crime_costs.amount: For example, $7,000.
  costs.kind: " "
  exhibits.by: Choose up to two ways, or none for one row of totals.
  exhibits.measures: With none, the table counts the rows.
  links.by: " "
  translations: Page one is also issued in each language that you tick.
  grid: For example, 500 m. The map is drawn when you leave this box.
  exhibits.data: " "
  every: " "
  links.within: For example, 150 m.
  findings.title: " "
  findings.evidence: Put each on a line of its own.
  findings.headline: " "
  condition: Once you have made a report, you can insert its figures. They appear in braces, and are filled in at each run.
  cause: " "
  effect: " "
  columns.time: If the date and the time are in separate columns, choose each in turn.
  columns.category: You will tick offences from the labels in this column.
  columns.start: If the date and the time are in separate columns, choose each in turn.
  columns.location: Only if one column holds both, as in (38.63, -90.20).
  data.areas: Only if the rows name an area in place of coordinates.
  data.period: Needed if the file has no dates. Otherwise you can leave both blank.
  box: For example, 250 m.
  across: Only for a table that has a column for each period.
  across.start: For example, 2021-01.
  across.end: " "
  period.start: A date, such as 2023-01-01, or the number of a period.
  period.end: " "
  decision.due: For example, 2025-04-15.
  as_of: For example, 2025-04-01. Waits for records are counted up to this date, and a report to a funder covers the last period that had ended by then.
  checklist.since: For example, 2025-03-10.
  checklist.evidence: Name it in words, or attach it. An attached document is published only if you ask for that.
  claims.before: " "
  outcomes.target: For example, -10% for a fall of a tenth.
  until: Leave it blank if that is the last day to evaluate.
  progress.measures.data: " "
  dosage.data: " "
  forecasts.predictions: " "
  forecasts.events: " "
  forecasts.within: Needed unless the predictions also list the places that were not flagged.
  forecasts.period: Leave both blank to score every prediction. Dates on which nobody acted on them make the fairest test.
  exposure.data: Choose Deployment to count the areas that had the system.
  exposure.residents: " "
  exposure.reference_group: If you choose none, it is the largest group.
  flag_at: A person is flagged at or above this score.
  publish: " "
  inputs.name: For example, burglary reports, or the locations of bars.
  inputs.kind: " "
  inputs.evidence: " "
  tactics.name: For example, a 15-minute foot patrol.
  tactics.kind: " "
  tactics.times: " "
  usability.answers: " "
  usability.invited: " "

choices:
  oversight: A board, a council or an inspector general
  funder: Whoever gave the grant
  community: Residents and their groups
  a4: A4
  translations.es: Spanish
  crime_history: By a rule on their recorded crime
  random: By lot
  unrelated_to_crime: For a reason that has nothing to do with crime
  discretion: By someone's judgement, or I do not know
  per.: Once
  per.day: Every day
  per.week: Every week
  per.month: Every month
  per.quarter: Every quarter
  per.year: Every year
  costs.kind.cash: Cash that was spent
  costs.kind.time: The time of staff who would have been paid anyway
  status.: Not chosen
  links.by.: No
  links.by.id: Yes, in each one's own column of ids
  exhibits.by.: Not chosen
  measures.: Not chosen
  measures.count: The number of rows
  savings.kind.cash: Cash. The budget is smaller, as with unspent overtime
  savings.kind.time: Time. Staff were freed for other work
  backtest: Afterwards, for a period already past
  dry_run: In advance, and nobody acted on them
  live: In advance, and they were acted on
  documented: Documented
  asserted: Stated, with no document
  disputed: Disputed
  requested: Record requested
  refused: Record refused
  no_record: No record exists
  kind.events: Incidents, calls, stops or alerts, one to a row
  kind.counts: Counts for each area and period
  kind.areas: Boundaries of areas
  kind.predictions: Predictions of places
  kind.patrols: A log of patrols
  kind.people: Scores given to people
  public_reports: The public reported them
  police_activity: Police made them, as with stops and arrests
  sensor: A sensor made them
  inputs.kind.police_activity: Records of police activity, such as stops and arrests
  inputs.kind.places: Places, such as bars or vacant lots
  origin.mixed: A mixture
  origin.unknown: I do not know

# The heading of a job that failed, by the heading that it had while it ran.
failures:
  Making the report: The report could not be made
  Registering the plan: The plan could not be registered
  Writing the working papers: The working papers could not be written
  Looking at your files: Your files could not be read
  Adding your signature: Your signature could not be added

# What a file left open, and auditkit had to guess.
doubts:
  timezone: Its times are in UTC or carry an offset, so the time zone was guessed from where the rows lie. It is under More options on the page “Who is auditing it, and why now?”
  crs: The coordinates are not in degrees, and the file does not name their system. Check that the points lie inside the boundaries on the map.
  period: The file has no dates. Say which days it covers.
  across: The headers give no year. Any year shown comes from the file's name.
  step: The periods are numbered, and nothing says how long they are.
  date_order: The dates could have the month first or the day first.
  box: The rows are the centres of boxes. Say how wide a box is.
  blank: The coordinates are blank in the first rows.
  axes: No header says which column is the longitude and which the latitude.
  count: Check that the count column holds the number of events in each row.
  fractions: The counts are not whole numbers. Rates cannot stand in for counts.
  area: Nothing confirms that the column taken for areas holds areas.
  category: Nothing confirms that the column taken for offences names the kind of event.
  measure: The header of the count column does not say that it counts events.
  group: Check that the group column holds the race or other group of the person stopped or arrested.
  year_starts: The years are fiscal, and nothing says in which month each begins.
  address: The rows have addresses but no coordinates, so they cannot be mapped until you add a table of addresses.
  addresses: The coordinates in the table of addresses are not in degrees, and it does not name their system. Check the map.
  flag: Several columns flag places, and the first is used.
  score: Several columns hold scores, and the first is used.
  outcome: Several columns could be the outcome that the score predicts.

no_list_of_areas: >-
  Leave this blank if the whole city had it. To pick areas from a map, add a file of boundaries first,
  or correct your records to name their column of areas. You can also type ids, one to a line.

# The two boxes of a row in a list of names and values.
row_names:
  where: Column
  share: Column
  count: Column
  groups: Group
  arms: Name of the arm
  weights: Offence
  price_index: Year
  reasons: Setting, such as deployment.end
  exhibits.measures: Heading of the column

row_values:
  where: What it must say
  share: What it must say
  count: What it must say
  groups: Column that counts its members
  arms: Its areas
  weights: Harm of one event
  price_index: Price level
  reasons: Why it was changed
  exhibits.by: A row for each
  exhibits.measures: What the column shows

# The other form of a key, by one of its keys.
alternatives:
  grid: Or lay a grid of squares over the city
  column: Or a row for each value of a column
  share: Or a share, a sum or an average
  unit: Or the time between two columns
  to: Or name the two columns
  of: Or count the group out of something other than the population

# Keys that the spec allows to be absent, but that their page is there to ask for.
needed: [exhibits.by, registration.reasons, deployment.start, roi.costs.amount, roi.savings.amount]

# Keys whose answers run to sentences.
long: [says, answer, reply, purpose, action, why, because, criteria, condition, cause, effect, note]

# A form of a key that has one of these is shown only if the spec already uses it.
only_in_text: [not, min, where, overlaps]

# The spec's messages speak of lines and keys. Each pattern is replaced for a form.
rewordings:
  'the folder that --data names': "the audit's folder"
  '"\w+" is required\.\s*': "This needs an answer."
  'Add a line for it, as \w+: \.\.\.': ""
  '(?:under|in|as) deployment\.(?:treated|areas)': on the page “Where was it used?”
  'with deployment\.areas': with boundaries
  'Give deployment\.start and deployment\.end': Give the day on which its use began, and the last day to evaluate
  'Give deployment\.start': Give the one day on which its use began
  '\bdata\.(\w+)(?:\.residents)?\.columns(?:\.\w+)?': the columns of “\1”
  'residents to data\.(\w+)': residents to “\1”
  'Give columns\.time for dates, columns\.period for numbered periods, or across for a table with a column for each period': Pick its column of dates, or its column of numbered periods. If it has a column for each period, give the first and last period among the headers
  'Add time to columns or, if the file has no dates, give period with its start and end': Pick its column of dates. If it has none, give the dates for which the records are complete
  'Remove this key\.': "Leave this blank."
  'A deployment needs exactly one of start, waves and dates\.': "Give the date on which its use began, or else stages or single dates under More options, but only one of these."
  'Most need only start, such as [^.]*\.': ""
  'Cannot open the signing key ".*": the passphrase[^\n]*\n.*': "The passphrase is wrong, or this is not a .p12 or .pfx key file."
