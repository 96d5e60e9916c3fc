translation:
  title: Resumen en español
  notice: >-
    Esta traducción la hizo un modelo de inteligencia artificial, sin revisión de un traductor. Si hay
    diferencias, rige el informe completo en inglés. Lo que escribió la entidad auditora queda en su idioma.

page_one:
  name: Resumen
  kicker: Auditoría de un sistema de predicción policial
  logo: Logotipo de {{ auditor or "la entidad auditora" }}
  system: Sistema
  vendor: de {{ vendor }}
  period: Período
  auditor: Entidad auditora
  funded_by: Auditoría pagada por
  not_stated: No se indica
  decision: Decisión{% if due %} prevista para el {{ due | day }}{% endif %}
  purpose: Su propósito
  to_say_more: Para poder decir más, {{ (needs | string)[0] | lower }}{{ (needs | string)[1:] }}
  serious: "{{ 'Un hallazgo grave' if count == 1 else 'Hallazgos graves' }}"
  more: El informe incluye {{ count }} más.
  contradicted: >-
    Los resultados de la auditoría contradicen la respuesta dada a “{{ item.asked }}”, que fue: “{{ item.chosen }}”.
  unassessed: No se evaluó
  no_proof: La falta de pruebas no demuestra que el sistema haya fallado, ni que haya funcionado.
  left_to_you: La pregunta que le toca a usted
  no_score: ¿Debe hacerse esto, aun si funciona? Ninguna cifra puede decidirlo, y este informe no da una calificación general.
  issued: >-
    Emitido el {{ issued | day }}{% if as_of %}, con datos al {{ as_of | day }}{% endif %}.
  signed: Firmado por «{{ signer }}»; el último capítulo del informe explica cómo comprobarlo.
  signature: La firma digital muestra quién emitió este informe; no significa que el sistema esté aprobado.
unassessed:
  data: si los datos son confiables
  dosage: si se usó el sistema
  accuracy: qué tan bien predice
  outcomes: si cambió la delincuencia
  exposure: sobre quién recayó
  roi: si valió lo que costó

page_one_standing:
  draft_mark: BORRADOR
  draft: "BORRADOR: los hallazgos pueden cambiar."
  interim: Informe parcial.
  final: Informe final.
  follows_plan: La auditoría sigue el plan.
  loosened: Reglas que se relajaron

page_one_community:
  what: Qué es
  evidence: Qué pruebas hay
  evidence_is: >-
    Esta auditoría {{ "contó con " ~ datasets | count_of("conjunto de registros", "conjuntos de registros") if datasets else "no contó con datos" }}.
    {{ "Hay un documento para " ~ documented if documented else "No hay documentos para ninguna" }} de las {{ questions }} preguntas del cuestionario.
  withheld: Qué no se entregó
  withheld_is: La respuesta a “{{ item.asked | truncate(130) }}” {{ say("hearing_wait", item=item) }}.
  none_withheld: No consta ninguna solicitud negada o sin respuesta.
  ask: Preguntas que conviene hacer

page_one_funder:
  award: Subvención
  spent: Gasto en efectivo
  share_spent: es decir, el {{ share | percent }} de la subvención
  to_keep: Para mantenerlo
  yearly: "{{ cost | money(currency) }} al año"
  target: Meta para {{ say('quoted_label', label=label) }}
  actual: >-
    Resultado: {{ ratio | change }}, por todas las causas ({{ "se cumplió" if is_met else "no se cumplió" }}).
    ¿Logró el propio sistema el cambio prometido? {{ say("target", case=verdict) }}.
  cash_saved: Dinero ahorrado
  time_freed: Tiempo de agentes liberado
  hours: "{{ hours | count_of('hora') }}"
  social_value: Valor social{{ ", si el delito no se trasladó" if is_local }}
  none_given: No se indica
  none_counted: No se cuenta

page_one_progress:
  report: Informe {{ look }} de {{ looks }}
  measure: >-
    «{{ measure.label | sentence_case }}»: {{ "cerca de" if measure.is_rounded }} {{ measure.to_date | number }} de
    {{ measure.target | number }} ({{ say("progress_standing", case=standing) | lower }}).

terms_title: Palabras que usa este informe
term:
  likely_range:
    word: Rango probable
    means: >-
      Donde probablemente está la cifra real. Estos rangos se calculan para que la incluyan 95 de cada 100 veces.
      {% if progress and progress.looks > 1 %}Los del efecto en el delito son más amplios ({{ progress.level | fine_percent }}), para que
      los de los {{ progress.looks }} informes, en conjunto, acierten con esa frecuencia.{% endif %}
  cannot_tell:
    word: No se puede saber
    means: Los registros son muy pocos o muy débiles para responder. No quiere decir “no”.
  event:
    word: Incidente
    means: Un delito, una llamada u otro hecho que quedó registrado.
  flagged:
    word: Señalado
    means: Elegido por el sistema. Puede ser un lugar pequeño, durante ciertas horas, o una persona.
  caught:
    word: Acierto
    means: >-
      Un incidente que ocurrió en un lugar señalado, a la hora señalada. No significa que hubo un arresto.
      Una predicción “se cumplió” si tuvo algún acierto.
  simple_method:
    word: Método sencillo
    means: Una forma de elegir lugares sin pagar a un proveedor, como tomar los que ya tuvieron más delitos.
  outcome:
    word: Indicador
    means: >-
      Algo que se cuenta para juzgar el sistema. El “principal” es lo que el sistema debía cambiar, el de “proceso”
      mide la actividad policial y el de “control” no debería cambiar.
  treated:
    word: Zona intervenida
    means: Una zona donde se usó el sistema.
  spec:
    word: La configuración
    means: Los ajustes que la entidad auditora fijó por escrito. Aparecen al final del informe en inglés.
  checklist:
    word: Cuestionario
    means: Una lista de preguntas sobre el sistema que las cifras por sí solas no pueden responder.
