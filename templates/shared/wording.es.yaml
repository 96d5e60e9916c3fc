# The Spanish is model-made. Whatever the auditor typed stands «between these marks», as typed.
under_eight: menos de 8
totals_withheld: >-
  {% if small == ['observed'] %}Hubo menos de 8 casos
  {%- if expected is not none %}, frente a unos {{ expected | number }} que se esperaban sin el sistema{% endif %}.
  {% elif small == ['before'] %}Antes del inicio hubo menos de 8 casos.
  {% elif small %}Hubo menos de 8 casos tanto antes como después del inicio.
  {% else %}En un año anterior hubo menos de 8 casos.{% endif %}
  No se publican las cifras exactas, porque tan pocos casos podrían identificar a alguien.
reveals_small_count: No se publica, porque revelaría una cifra menor de 8.
totals_protect_another: >-
  No se publican las cifras exactas. Junto con las de otro indicador, revelarían una cifra menor de 8.
totals_protect_period: >-
  {% if about is not none %}Hubo unos {{ about | number }} casos
  {%- if expected is not none %}, frente a unos {{ expected | number }} que se esperaban sin el sistema{% endif %}.{% endif %}
  No se publican las cifras exactas, para que al restar un informe de otro no se revele una cifra menor de 8.
claim_withheld: Las cifras exactas no se publican por privacidad, así que no se comprueba el tamaño del cambio.

# The commonest names that auditors give to what is counted, and to groups of people.
quoted_label: «{{ say('common_label', case=label | lower, label=label) }}»
common_label:
  otherwise: "{{ label }}"
  aggravated assault: agresión con agravantes
  alerts: alertas
  arrests: arrestos
  assault: agresión
  burglaries: robos con allanamiento
  burglary: robo con allanamiento
  calls: llamadas
  car theft: robo de autos
  crime: delitos
  crimes: delitos
  fraud: fraude
  homicide: homicidio
  patrols: patrullajes
  predictions: predicciones
  property crime: delitos contra la propiedad
  robberies: asaltos
  robbery: asalto
  searches: cateos
  shootings: tiroteos
  stops: paradas policiales
  theft: hurto
  use of force: uso de la fuerza
  vehicle theft: robo de vehículos
  violent crime: delitos violentos
common_group:
  native american: indígenas americanas
  otherwise: del grupo «{{ group }}»
  african american: afroamericanas
  african-american: afroamericanas
  asian: asiáticas
  black: negras
  caucasian: blancas
  hispanic: hispanas
  latino: latinas
  white: blancas
