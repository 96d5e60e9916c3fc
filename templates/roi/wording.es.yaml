roi_verdict:
  paid_off: Los beneficios superaron los costos
  paid_off_unless_moved: Sí, salvo que el delito se haya trasladado
  savings_cover_cost: Los ahorros declarados lo cubren
  may_have_paid_off: Es posible
  did_not_pay: Los costos superaron los beneficios
  not_shown: No se demostró
  no_cost: No se puede saber

roi_cost: >-
  {% if is_yearly %}Cuesta {{ cost | money(currency) }} en un año
  {%- elif yearly and yearly | round == cost | round %}Cuesta {{ cost | money(currency) }} al año
  {%- elif yearly %}Cuesta {{ yearly | money(currency) }} al año, y costó {{ cost | money(currency) }} en este período
  {{- ' con el tiempo del personal' if counts_time }}
  {%- else %}Costó {{ cost | money(currency) }}{% endif %}
  {%- if saved %}, frente a {{ saved | money(currency) }} de ahorros declarados en
  {{ 'dinero y tiempo' if has_cash and has_time else 'dinero' if has_cash else 'tiempo' }}{% endif %}
  {%- if is_discounted %} (a valor presente){% endif %}.
  {% if is_yearly and yearly and yearly | round != cost | round %}Cada año siguiente cuesta {{ yearly | money(currency) }}.{% endif %}
roi_saving_alone: >-
  Se dice que
  {% if cash %}ahorró {{ cash | money(currency) }}{{ ' y' if hours or time else '.' }}{% endif %}
  {% if hours %}liberó {{ hours | count_of('hora') }} de trabajo policial{{ ', que valen ' ~ time | money(currency) if time }}.
  {% elif time %}liberó tiempo policial por valor de {{ time | money(currency) }}.
  {% elif not cash %}no ahorró nada.{% endif %}
  Eso es un ahorro, no una ganancia.
roi_no_cost: No se indicó ningún costo, así que no se puede calcular si valió la pena.
roi_unpriced_costs: No se puso precio a las horas dedicadas, así que no se puede calcular si valió la pena.
roi_balance: >-
  {% if is_harm %}El aumento de delitos le costó a la sociedad cerca de {{ social | roughly(currency) }}{{ '' if is_net else ', si ninguno vino de otro lugar' }}.
  {% else %}Los delitos evitados valen cerca de {{ social | roughly(currency) }} para la sociedad{{ '' if is_net else ', si ninguno se trasladó' }}.{% endif %}
  Beneficio neto: {{ net.value | roughly(currency) }} (rango probable: {{ net | money_range(currency) }}).
roi_unless_moved: >-
  {{ 'Se' if is_firm else 'Según nuestra mejor estimación, se' }} pagó solo, salvo que
  {{ 'la totalidad' if share >= 0.995 else 'alguno' if share < 0.005 else 'más del ' ~ share | percent }} de los
  delitos evitados se haya trasladado a otro lugar.
  Beneficio neto si no se trasladó ninguno: {{ net.value | roughly(currency) }} (rango probable: {{ net | money_range(currency) }}).
roi_unpriced_change: >-
  Hubo unos {{ change | abs | number }} casos de {{ say('quoted_label', label=label) }} {{ 'menos' if change > 0 else 'más' }}
  de lo esperado, pero no se les puso precio.
roi_none_counted: >-
  {% if is_mismatch %}Los delitos se midieron en otro período, así que no se cuenta ningún ahorro por ellos.
  {% elif may_have_moved %}Quizá el delito solo se fue a las zonas vecinas, así que no se cuenta ningún ahorro.
  {% elif may_have_moved_in %}Quizá el delito solo llegó de las zonas vecinas, así que no se cuenta ninguna pérdida.
  {% elif is_measured %}No se demostró una baja general de los delitos, así que no se cuenta ningún ahorro por ellos.
  {% else %}No se midió su efecto en la delincuencia.{% endif %}
roi_break_even: >-
  Para pagarse solo, debe evitar {{ [needed, 1] | max | count_of('caso') }} de {{ say('quoted_label', label=label) }}.
  {% if place == 'above' %}Es muy probable que haya evitado menos.
  {% elif place == 'within' %}Los registros no permiten saber si lo logró.
  {% elif place == 'below' %}La cifra bajó más que eso, pero quizá por otras razones.{% endif %}
roi_rise_left_out: Subió la cifra de «{{ labels[:3] | join('», «') }}», y ese daño no se cuenta aquí.

roi_gauge_ratio: ← pérdida · ganancia →
roi_gauge_break_even: >-
  debe evitar el {{ share | percent }} de los {{ expected | number }} casos esperados
  {{ 'aquí y en zonas vecinas' if is_net }}

roi_remedy_records: >-
  Se necesitan registros de delitos de antes y después del inicio{{ '' if has_price else ', y el costo de cada tipo de delito' }}.
roi_remedy_period: Se necesitan costos y registros de delitos del mismo período.
roi_remedy_price: Se necesita el costo de cada tipo de delito.
roi_remedy_effect: Se necesitan pruebas firmes del efecto del sistema en el total de delitos.

roi_standing:
  withheld: Las cifras exactas no se publican por privacidad, así que no se pone precio a ningún cambio.
target:
  supported: Sí
  probably: Probablemente
  overstated: No, logró menos
  contradicted: "No"
  cannot_tell: No se puede saber
