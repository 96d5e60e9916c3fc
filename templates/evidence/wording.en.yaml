chapter:
  evidence: The evidence on file

evidence_unchecked: >-
  The folder holds no copy of this evidence with the hash that the report gives: {{ files | listing }}.
  No figure rests on it.
