chapter:
  risk_scores: How often was it wrong, and about whom?

# Verdicts and answers.
risk_verdict:
  beats_baselines: Better than {{ "a simple rule" if standing == "beaten" else "guessing" }}
  beats_chance_only: >-
    {{ {"better": "Worse than a simple rule", "matched": "No better than a simple rule"}.get(standing, "Better than chance, but not shown to be useful") }}
  no_better: Little or no better than chance
  worse: Worse than chance
  cannot_tell: Cannot tell
risk_short_mixed: It depends on the score
risk_short_uneven: Some groups more than others
risk_short_even: No clear gap
risk_which: "For “{{ name }}”:"
risk_answer_accuracy: >-
  {{ "In real use it would be" if is_corrected else "It was" }} right {{ accuracy | percent }} of the
  time. Flagging {{ "no one" if base_rate <= 0.5 else "everyone" }} would be right
  {{ [base_rate, 1 - base_rate] | max | percent }} of the time.
risk_answer_empty: Of its flags, {{ share | percent }} were false alarms.
risk_answer_rule: >-
  {{ {"beaten": "It ranked people better than a simple rule did.", "better": "A simple rule ranked people better.",
  "matched": "A simple rule ranked people about as well.", "unclear": "It was not clearly ahead of a simple rule."}[standing] }}
risk_answer_live: But the flags were acted on, which can change what happens next, so this is no fair test.
risk_answer_withheld: Some counts are too small to publish, so other rates are withheld.
risk_answer_void: >-
  No accuracy is claimed. The flags were acted on, and the results cannot be told from those of a
  random list treated the same way.
risk_answer_size: >-
  {% if flagged is none %}The number flagged is withheld, to protect a small group.
  {% else %}It flagged {{ flagged | number }} of the {{ people | number }} people it scored.{% endif %}
risk_answer_no_outcome: The records do not say what they went on to do.
risk_needs_outcomes: It needs what later happened to each person scored, flagged or not.
risk_needs_dry_run: It needs a dry run, in which people are scored and no one acts on it.
risk_needs_both_sides: It needs results for people who were flagged and for people who were not.
risk_needs_more_cases: It needs a test on more cases.
risk_burden:
  flag_rate: >-
    It flagged {{ own | percent }} of those scored in the group “{{ group }}”, against
    {{ base | percent }} in “{{ reference }}”.
  false_positive_rate: >-
    Among people for whom {{ outcome or "the predicted outcome" }} did not follow, it wrongly flagged
    {{ own | percent }} against {{ base | percent }}.
risk_burden_even: >-
  Among those scored, no group was clearly flagged more or less often than “{{ reference }}”. Small
  groups can hide a gap.
risk_gauge_precision: "{{ share | percent }} of flags came true"
risk_gauge_ratio: flagged {{ ratio | number }} times as often

# Why a figure is missing.
people_withheld: Withheld, because it is a count of 1 to 9 people or would reveal one.
people_ledger_withheld: >-
  {% if is_blank %}The numbers of rows are withheld and shown as zero, because they could reveal a
  count of 1 to 9 people.{% else %}Some of the rows left out may be missing from this table and its
  total, because their number could reveal a count of 1 to 9 people.{% endif %}
people_finding_withheld: >-
  Some rows of “{{ data }}” {% if reason %}could not be used: {{ say("excluded", case=reason) | lower }}
  {%- else %}have a fault{% endif %}. Their number is withheld, to protect a small group.
risk_no_outcome: The records have no outcomes.
risk_void: The flags were acted on, and a random list treated the same way would score the same.
risk_empty: >-
  {% if rate in ("precision", "false_discovery_rate") %}No one was flagged.
  {% elif rate == "false_omission_rate" %}Everyone was flagged.
  {% elif rate in ("recall", "false_negative_rate") %}No one had the outcome.
  {% else %}Everyone had the outcome.{% endif %}
risk_reference_zero: The reference group has no such case, so there is nothing to divide by.
risk_no_comparison: It needs flagged people, and unflagged people of whom some had the outcome.
risk_auc_needs_scores: It needs each person's score, which a confusion matrix does not give.
risk_auc_one_sided: It needs people with the outcome and people without it.
risk_rule_too_few: It needs {{ fewest }} people with the outcome, and as many without.
risk_cannot_correct: It needs flagged cases, and cases both with and without the outcome.
risk_no_gap: The accuracy of the training or test cases is withheld or unknown.
risk_no_spread: The values do not vary within either sample.

# Choices and labels.
risk_reference_chosen: No reference group was named, so the largest is used, “{{ group }}”.
risk_reference_replaced: >-
  The counts of the reference group are too small to publish, so the largest that can be shown takes
  its place, “{{ group }}”.
risk_groups_pooled: >-
  Groups with a count of 1 to 9 people are pooled, with a larger group where needed. If that takes
  in every group, only the total is shown.
risk_auc_from_bands: >-
  The ranking score is computed from the bands shown, since a finer one could reveal a small count.
  This tends to understate it slightly.
risk_group_blank: Not recorded
risk_pool: "Pooled: {{ (members + (['small groups'] if has_unnamed else [])) | listing(4) }}"
risk_band: >-
  {% if first is none and last is none %}Any score
  {% elif first == last %}{{ first }}
  {% elif last is none %}{{ first }} or more
  {% elif first is none %}{{ last ~ " or less" if is_whole else "Under " ~ last }}
  {% else %}{{ first }} to {{ "" if is_whole else "under " }}{{ last }}{% endif %}
risk_design:
  backtest: a test on past records
  dry_run: a dry run, in which no one acted on the flags
  live: live use, in which the flags were acted on
risk_rate:
  flag_rate: Flagged
  base_rate: Had the outcome
  accuracy: Calls that were right (accuracy)
  precision: Flagged people who had the outcome (precision)
  false_omission_rate: Unflagged people who had the outcome
  false_positive_rate: People without the outcome who were flagged (false-positive rate)
  false_negative_rate: People with the outcome who were missed (false-negative rate)

# Findings.
risk_few_outcomes: >-
  The {{ sample }} cases of “{{ name }}” {% if is_absent %}all ended the same way, so they cannot show
  whether it tells one outcome from the other.{% else %}include fewer than 30 with the rarer
  outcome, so a few cases can swing its rates.{% endif %}
risk_one_sided: >-
  At a score of {{ flag_at }}, “{{ name }}” flags {{ "everyone" if is_everyone else "no one" }}. Check that
  flag_at is on the same scale as the scores.
risk_too_good: >-
  “{{ name }}” is almost never wrong, which is rare in predicting people. Check that the outcome did
  not leak into the score, and that the test cases were not used to build it.
risk_overfitted: >-
  “{{ name }}” was {{ (gap * 100) | count_of("percentage point") }} more accurate on the cases it was
  built on than on the test. Only the test figure says how it will do on new people.
risk_unbalanced: >-
  The training and test samples of “{{ name }}” differ in {{ trait }} by more than a random split
  would. The test may not show how it does on people like those it was built for.
risk_outlier: >-
  A sample of “{{ name }}” has an extreme value of {{ trait }}, and is small enough for one case to
  sway the model or its test.

# Figures.
risk_groups_title: >-
  {% if score.widest_gap %}The groups “{{ score.widest_gap }}” and “{{ score.reference_group }}” were flagged at
  different rates{% else %}No group's rate of flags is clearly different{% endif %}
risk_groups_alt: >-
  A dot and a line for each group.
  {% for label, group in groups.items() %}{{ label }}: {{ group.flag_rate.value | percent }} flagged.
  {% endfor %}
risk_groups_note: >-
  Each dot is a share of the people scored in that group, and its line the likely range. The
  reference group has a diamond.{% if has_errors %} “Wrongly flagged” is a share of those who did not
  have the outcome, and “missed” a share of those who did.{% endif %}
risk_panel:
  flag_rate: Flagged
  false_positive_rate: Wrongly flagged
  false_negative_rate: Missed
risk_bands_title: >-
  The outcome followed for {{ bands[0].rate.value | percent }} of the lowest scores shown and
  {{ bands[-1].rate.value | percent }} of the highest
risk_bands_alt: >-
  The share with the outcome, by score.
  {% for band in bands %}{{ band.label }}: {{ band.rate.value | percent }}. {% endfor %}
risk_bands_note: >-
  Each dot is the share of people with that score who had the outcome, and its line the likely
  range. Diamonds are flagged scores.
  {% if bands[0].predicted is not none %}A cross is the share that the score predicted.{% endif %}
risk_panel_outcome: Share who had the outcome, by score
