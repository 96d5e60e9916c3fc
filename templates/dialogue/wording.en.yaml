chapter:
  findings: The auditor's findings
  response: Recommendations and the agency's response

response:
  accepted: Accepted
  partly_accepted: Partly accepted
  rejected: Rejected
  done: Already done
  none: Unanswered

response_summary: >-
  {% set taken = positions | select | list %}
  {% if positions %}The auditor makes {{ positions | length | count_of('recommendation') }}.{% endif %}
  {% if taken %}The agency's response:
  {% for each in ['accepted', 'partly_accepted', 'done', 'rejected', none] if each in positions %}
  {{ positions.count(each) }} {{ say('response', case=each or 'none') | lower }}{{ '.' if loop.last else ',' }}
  {% endfor %}
  {% elif has_reply %}The agency's reply is printed in full.
  {% else %}No reply from the agency is on record.{% endif %}

findings_headline: What the auditor found, in the auditor's own words
finding_part: {criteria: Criteria, condition: Condition, cause: Cause, effect: Effect}
finding_response: {agreed: Agrees, partly_agreed: Partly agrees, disagreed: Disagrees}
finding_position:
  agreed: The agency agrees.
  partly_agreed: The agency partly agrees.
  disagreed: The agency disagrees.
cites_exhibit: Exhibit {{ number }}, “{{ title }}”
cites_result: "{{ path }} in results.json"
cites_file: "{{ name }} (hash {{ sha256[:12] }}…)"
cites_words: "{{ words }}"
quote_missing: "[not available]"
quote_flag: {is_true: "yes", is_false: "no"}
