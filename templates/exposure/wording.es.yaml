exposure_short:
  uneven: Más sobre unos grupos que sobre otros
  even: Sin grandes diferencias entre grupos
  cannot_tell: No se puede saber
exposure_who: las personas {{ say('common_group', case=group | lower, group=group) }}
exposure_multiple: >-
  {{ ratio.value | decimals(2) if 1.2 <= ratio.value < 1.3 else ratio.value | number }} {{ 'vez' if ratio.value | number == '1' else 'veces' }}
exposure_range: >-
  {% if ratio.low is not none and ratio.low | number != ratio.high | number %}(error del censo: {{ ratio.low | number }}
  a {{ ratio.high | number }}){% endif %}
exposure_gap:
  deployment: >-
    {% set range = say('exposure_range', ratio=ratio) %}
    Para {{ say('exposure_who', group=group) }}, la probabilidad de vivir en una zona intervenida fue
    {{ say('exposure_multiple', ratio=ratio) }} la de {{ say('exposure_who', group=reference) }}{{ ' ' ~ range if range }}.
  otherwise: >-
    {% set range = say('exposure_range', ratio=ratio) %}
    Donde viven {{ say('exposure_who', group=group) }}, la cifra de {{ say('quoted_label', label=label) }} por habitante fue
    {{ say('exposure_multiple', ratio=ratio) }} la de donde viven {{ say('exposure_who', group=reference) }}{{ ' ' ~ range if range }}.
exposure_one_sided:
  deployment: >-
    En las zonas intervenidas viven {{ say('exposure_who', group=group) }}, pero no {{ say('exposure_who', group=reference) }}.
  otherwise: >-
    Hubo {{ say('quoted_label', label=label) }} donde viven {{ say('exposure_who', group=group) }}, y nunca donde viven
    {{ say('exposure_who', group=reference) }}.
exposure_income_gap:
  deployment: >-
    En las zonas más pobres, la probabilidad de vivir en una zona intervenida fue {{ say('exposure_multiple', ratio=ratio) }}
    la de las más ricas.
  otherwise: >-
    En las zonas más pobres, la cifra de {{ say('quoted_label', label=label) }} por habitante fue
    {{ say('exposure_multiple', ratio=ratio) }} la de las más ricas.
exposure_extent_citywide: La diferencia se ve en toda la ciudad.
exposure_extent_local: Puede que la diferencia no se dé en toda la ciudad.
exposure_extent_unknown: La diferencia se basa en muy pocas zonas para saber si se da en toda la ciudad.
exposure_doubt_chance: Hay muy pocos registros para distinguir una diferencia real de la casualidad.
exposure_doubt_census: Los datos del censo son muy imprecisos para saber si hay una diferencia.
exposure_no_gap: >-
  No se pudo comparar ningún par de grupos. {{ reason or 'Hacen falta al menos dos grupos de residentes, o sus ingresos.' }}
exposure_everywhere: Todos los residentes viven en una zona intervenida. Eso no muestra adónde fueron las patrullas.
exposure_crime_briefly: >-
  En los delitos denunciados allí {{ 'no hubo diferencia' if ratio.value | number == '1' else 'la proporción fue de ' ~ say('exposure_multiple', ratio=ratio) }}.
exposure_others: >-
  La cifra también fue mayor para
  {% for group, ratio in groups %}{{ say('exposure_who', group=group) }} ({{ say('exposure_multiple', ratio=ratio) }}){{ '.' if loop.last else ' y' if loop.revindex == 2 else ',' }} {% endfor %}
exposure_areas_not_people: Esto describe zonas, no personas.
exposure_missing_places: Se necesitan los lugares que fueron señalados o patrullados.
exposure_missing_records: Se necesitan más registros, o cifras de residentes más exactas.
exposure_missing_groups: Se necesitan los datos del censo sobre los grupos o los ingresos de cada zona.

exposure_people_gap: >-
  {% set range = say('exposure_range', ratio=ratio) %}
  En proporción a su población, la cifra de {{ say('quoted_label', label=label) }} de {{ say('exposure_who', group=group) }} fue
  {{ say('exposure_multiple', ratio=ratio) }} la de {{ say('exposure_who', group=reference) }}{{ ' ' ~ range if range }}.
  {% if left_out %}En el {{ left_out | percent }} de los casos no se conoce el grupo o su población.{% endif %}
exposure_people_no_gap: >-
  No se pudo comparar la cifra de {{ say('quoted_label', label=label) }} según el grupo de cada persona. {{ reason or '' }}
exposure_people_change:
  clear: >-
    Tras el inicio, la cifra de {{ say('quoted_label', label=label) }} de {{ say('exposure_who', group=group) }}
    {{ 'en las zonas intervenidas' if is_compared }} {{ 'subió' if ratio.value > 1 else 'bajó' }} un
    {{ (ratio.value - 1) | abs | percent }}{{ ' frente a la tendencia del resto' if is_compared else ', por la razón que sea' }}.
  unclear: >-
    Tras el inicio, la cifra de {{ say('quoted_label', label=label) }} de {{ say('exposure_who', group=group) }}
    {{ 'en las zonas intervenidas no cambió claramente frente a la tendencia del resto' if is_compared else 'no cambió claramente' }}.
exposure_people_no_residents: No hay una cifra de residentes con la cual compararla.
exposure_people_no_reference: Ningún registro corresponde al grupo de referencia, «{{ reference }}».

exposure_none_placed: Nada de lo que se contó está ubicado en estas zonas.
exposure_no_members: Nadie de este grupo vive en estas zonas.
exposure_reference_has_none: No hay con qué comparar, porque no hubo ningún caso donde vive el grupo de referencia.
exposure_no_variation: Las zonas no difieren en sus cifras, o en su población.
exposure_few_members: No se publica, porque describiría a menos de 10 personas.
exposure_too_few: No se publica, porque las cifras son demasiado pequeñas.
