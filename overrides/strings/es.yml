nav.home: Inicio
nav.manual: Manual
nav.light: Cambiar al tema claro
nav.dark: Cambiar al tema oscuro
nav.system: Seguir el tema del sistema
nav.markdown: Esta página en Markdown

lesson.number: Lección {number}
lesson.position: Lección {number} de {total}
lesson.minutes: "{minutes} min de lectura"
diagram.title: Diagrama

notice.untranslated: Esta página aún no está traducida.
notice.unreviewed: Esta traducción aún no se ha cotejado con el original.
notice.outdated: El original de esta sección cambió después de la traducción.
notice.incomplete: El original tiene una sección que aún no está traducida.
notice.original: Lee el original.
notice.question: El original de esta pregunta cambió después de la traducción, así que aquí no se corrige.

missing.title: Página no encontrada
missing.text: No hay nada en esta dirección. Puede que la página se haya movido.
missing.home: Ir al inicio

search.label: Buscar
search.close: Cerrar
search.loading: Cargando…
search.found: "Resultados: {count}"
search.none: No se encontró nada.
search.failed: La búsqueda no se cargó. Revisa tu conexión y vuelve a escribir.

code.copy: Copiar
code.output: Salida
code.scripted: El SDK es real; las respuestas del modelo siguen un guion.
code.files: 'Archivos de este ejemplo:'

steps.title: Quién ejecuta el bucle
steps.position: "{number} de {total}"
steps.previous: Atrás
steps.next: Avanzar
steps.all: Todo
steps.actor_code: Tu código
steps.actor_sdk: El SDK
steps.actor_anthropic: Anthropic
steps.place_yours: en tu infraestructura
steps.place_anthropic: en la infraestructura de Anthropic
steps.request: envía el prompt
steps.results: envía el resultado de vuelta
steps.resume: reanuda el turno en pausa
steps.reply: responde
steps.tool: ejecuta la herramienta
steps.tool_error: recibe un error de la herramienta
steps.refusal: rechaza la solicitud
steps.actor_hook: Tu hook
steps.session: Conversación {number}
steps.fork: Conversación {number}, un fork de la {original}
steps.subagent: Subagente {name}
steps.overlaps: a la vez que otro agente
steps.thinking: piensa
steps.error: responde con un error
steps.broken: corta el stream
steps.count: cuenta los tokens
steps.raw: responde
steps.allow: aprueba la llamada
steps.deny: deniega la llamada
steps.new_input: reescribe la entrada de la herramienta
steps.new_result: reescribe el resultado de la herramienta
steps.send_back: manda al modelo a seguir trabajando
steps.launch: deja al subagente trabajando en segundo plano
steps.report: transmite el informe del subagente
steps.actor_loop: El bucle de Anthropic
steps.place_mcp: en un servidor MCP
steps.create_agents: pide a Anthropic que cree el agente
steps.create_environments: pide a Anthropic que cree el entorno
steps.create_sessions: pide a Anthropic que cree la sesión
steps.hosted_request: envía un mensaje a la sesión
steps.hosted_results: envía el resultado a la sesión
steps.hosted_reply: llama al modelo
steps.hosted_requires_action: llama al modelo y se detiene a esperar a tu código
steps.hosted_end_turn: llama al modelo y termina el turno
steps.hosted_error: llama al modelo y recibe un error
steps.custom_tool: ejecuta la herramienta personalizada
steps.tool_elsewhere: manda ejecutar la herramienta
steps.retry: reenvía la solicitud
steps.answer: responde a la llamada sin ejecutar la herramienta
steps.unsent: La herramienta se ejecutó, pero este resultado nunca llegó al modelo.
steps.lines: 'Paso {number}: las líneas que actúan'
steps.lines_receive: 'Paso {number}: las líneas que reciben la respuesta'
steps.no_lines: 'Paso {number}: ninguna línea de tu programa actúa'
steps.supply: proporciona el resultado de la llamada
steps.defer: aplaza la llamada, y la ejecución termina sin ella

quiz.question: Pregunta
quiz.pick_one: Elige una opción.
quiz.pick_many: Elige {count} opciones.
quiz.show_answer: Ver la respuesta
quiz.option_right: Correcta.
quiz.option_wrong: Incorrecta.
quiz.review: Repasar la sección que lo explica
quiz.check: Responder
quiz.retry: Intentar de nuevo
quiz.right: Acertaste.
quiz.wrong: Esta vez no. Mira el motivo arriba.
quiz.unsaved: Este navegador no pudo guardar tu progreso.
quiz.answers: Respuestas
quiz.yours: Tu respuesta
quiz.was_right: Acertaste esta el {date}.
quiz.was_wrong: Fallaste esta el {date}.
quiz.count_right: 'Aciertos: {count}'
quiz.count_wrong: 'Fallos: {count}'
quiz.count_unanswered: 'Sin responder: {count}'

practice.questions: Preguntas
practice.more: Más preguntas
practice.load_failed: Las preguntas no se cargaron. Revisa tu conexión.
practice.export: Exportar
practice.import: Importar
practice.reset: Reiniciar
practice.no_script: La puntuación y el repaso necesitan JavaScript. Sigue un enlace para leer las preguntas y respuestas de una lección.
practice.by_lesson: Por lección y objetivo
practice.open_lesson: Abrir la lección
practice.this_lesson: Practicar esta lección
practice.review: Repaso
practice.lesson: Lección
practice.all_lessons: Todas las lecciones
practice.objective: Objetivo
practice.all_objectives: Todos los objetivos
practice.only.due: Para hoy
practice.only.new: Nuevas
practice.only.missed: Falladas
practice.only.all: Todas
practice.due: 'Preguntas para repasar hoy: {count}.'
practice.none.due: Nada que repasar hoy.
practice.none.new: Aquí no hay preguntas nuevas.
practice.none.missed: Aquí no hay preguntas falladas.
practice.none.all: No hay preguntas que mostrar.
practice.next: 'Próximo repaso: {day}. Preguntas: {count}.'
practice.go_review: Ir al repaso
practice.go_new: Responder preguntas nuevas
practice.shown: Mostrando {shown} de {count}.
practice.finished: Respondiste toda la lista.
practice.unknown: Este enlace apunta a una lección o un objetivo que el curso no tiene, así que la lista es más amplia.
practice.loading: Cargando las preguntas…
practice.slow: Las preguntas están tardando. Espera o cárgalas de nuevo.
practice.retry: Cargar de nuevo
practice.data: Tus datos
practice.data_note: Tu progreso se queda en este navegador. Para llevarlo a otro dispositivo, expórtalo aquí e impórtalo allí.

run.run: Ejecutar
run.edit: Editar
run.editor: Código Python
run.stop: Detener
run.restore: Restaurar
run.loading: Cargando Python y el SDK…
run.load_failed: La descarga falló. Revisa tu conexión y vuelve a ejecutar.
run.running: Ejecutando…
run.finished: Terminado.
run.failed: El programa terminó con un error.
run.stopped: Detenido.
run.too_long: Detenido tras {seconds} segundos.
run.too_much: "Detenido: el programa imprimió demasiado."
run.your_output: Tu salida
run.scripted: El SDK es real; las respuestas del modelo siguen un guion y no reaccionan a tu prompt.
run.refused: La solicitud fue rechazada, como la rechazaría la API real.
run.waiting: El programa espera tu respuesta.
run.answer: Tu respuesta
run.send: Enviar
run.end_input: Terminar la entrada
run.suggestion: En el ejemplo, la respuesta es «{answer}».
run.start_failed: Python no pudo iniciarse en este navegador. Cierra otras pestañas y vuelve a ejecutar.
run.line: 'Línea {line}:'
run.expected: En el guion
run.got: En tu ejecución
run.nothing: nada
run.as_error: 'un error:'
run.script.title: Tu programa se salió del guion
run.script.about: 'Aquí no responde ningún modelo: las respuestas se escribieron de antemano para el ejemplo y no reaccionan a lo que cambies.'
run.script.went_on: El guion siguió de todos modos, así que la salida puede contradecir tu ejecución.
run.script.halted: El programa se detuvo en ese punto, porque nunca se inventa una respuesta. Eso no significa que tu código esté mal.
run.script.status: Tu programa se salió del guion.
run.left.request: La solicitud de la respuesta {reply} difiere de la del ejemplo, en {name}.
run.left.result: La herramienta {name}, a la que llama la respuesta {reply}, dio otro resultado.
run.left.tool: La respuesta {reply} llama a la herramienta {name}, que tu solicitud no declara.
run.left.lacks: La respuesta {reply} se escribió para una solicitud que contiene {name}, y la tuya no lo contiene.
run.left.has: La respuesta {reply} se escribió para una solicitud sin {name}, y la tuya lo contiene.
run.left.beyond: Tu programa pidió una respuesta más, y el guion termina en la respuesta {reply}.
run.left.empty: Tu programa llamó a la API, y este ejemplo no tiene respuestas en el guion.
run.left.topic: El guion no tiene respuesta para esta conversación. La respuesta {reply} es para una cuyo primer prompt contiene {name}.
run.left.mended: 'Tu solicitud es válida: corregiste el error que muestra este ejemplo. Como respuesta {reply}, el guion solo tiene el rechazo de la API, sobre {name}.'
run.left.denied: Tu programa denegó la llamada a {name}, y el guion sigue como si se hubiera ejecutado.
run.left.unfit: La respuesta {reply} del guion no sirve para tu solicitud, {name}.
run.left.unserved: El guion no tiene respuesta para tu solicitud, {name}.
run.left.event: 'Tu programa se detuvo mientras esperaba un evento, porque el guion no tiene ninguno que enviar. Con la API real podría esperar para siempre: revisa que envíe un mensaje y salga del bucle cuando la sesión quede inactiva.'
run.refusal.title: La API real también rechazaría esta solicitud
run.refusal.about: 'La solicitud incumple una regla de la API. El motivo, en inglés:'
run.error.title: Un error en tu programa
run.error.about: 'Python lanzó esto:'
run.error.stuck: Cada tarea está esperando a otra, así que el programa nunca terminaría.
run.loading_files: Cargando los archivos del ejemplo…

exercise.title: Ejercicio
exercise.goals: Qué se comprueba
exercise.check: Comprobar
exercise.solved: ✓ Resuelto
exercise.passed: 'Resuelto: se cumple todo.'
exercise.partly: 'Todavía no: {met} de {total}.'
exercise.broke: 'Todavía no: el programa no llegó al final. Mira el motivo abajo.'
exercise.met: 'Cumplido:'
exercise.unmet: 'Sin cumplir:'
exercise.raised: Al comprobarlo se produjo {error}

kit.summary: Ejecútalo en tu equipo, sin clave
kit.download: Descarga los ejemplos de esta página
kit.open: 'Descomprime el archivo, abre una terminal en su carpeta y escribe:'
kit.edit: Edita {file} y repite el último comando.
kit.versions: El ejemplo usa {versions}.
kit.readme: 'Cada carpeta es un ejemplo de la lección, que puedes editar. No necesitas clave: las respuestas del modelo siguen un guion. Abre una terminal en esta carpeta y usa estos comandos.'
kit.old_python: Estos ejemplos necesitan Python {needed} o posterior, y este es Python {found}. Descarga uno más reciente en python.org y vuelve a intentarlo.
kit.usage: 'Elige uno de estos ejemplos:'
kit.installing: Instalando los paquetes en la carpeta .venv. Solo hace falta una vez y puede tardar unos minutos…
kit.no_venv: Python no pudo crear la carpeta .venv. En Debian o Ubuntu, instala el paquete python3-venv y vuelve a intentarlo.
kit.install_failed: No se pudieron instalar los paquetes; pip explica el motivo arriba. Revisa la conexión y vuelve a intentarlo.
kit.installed: Listo. Ya puedes ejecutar un ejemplo.
kit.not_installed: 'Este ejemplo necesita {module}, que aún no está instalado. Ejecuta primero: {command}'
kit.no_module: 'El programa importa un módulo que no está instalado. Revisa el nombre o añade su paquete a requirements.txt y ejecuta: {command}'
kit.unreadable: No se puede leer {file}. Deshaz el cambio, guárdalo en UTF-8 o vuelve a descomprimir la descarga.
kit.earlier: 'Primero se ejecuta el código que este ejemplo continúa: {files}'
kit.typed: 'Cuando el programa pregunta, la lección responde: {answers}'
kit.blocked: El programa intentó conectarse a {address}. Este ejemplo funciona sin red, así que se bloqueó la conexión.
kit.error_at: El programa terminó con un error en {file}, línea {line}.
kit.raised: El programa lanzó {error}, como espera la lección.
kit.saved: Los archivos que escribió el programa están en {folder}
kit.unanswered: 'Esa solicitud recibió un error en lugar de una respuesta. Eso no significa que tu código esté mal: la API real habría continuado.'

editor.keys: '{key}+Enter ejecuta el código. Tab añade sangría. Esc sale del editor.'
editor.undo: Deshacer
editor.redo: Rehacer
editor.indent: Aumentar sangría
editor.outdent: Reducir sangría
editor.copied: Copiado.
editor.copy_failed: El navegador no permitió copiar. El código está seleccionado para que lo copies.
editor.go_to_line: Ir a la línea {line}
editor.load_failed: El editor no se cargó. Revisa tu conexión y vuelve a pulsar Editar.
editor.exercise_keys: '{key}+Enter comprueba el código. Tab añade sangría. Esc sale del editor.'

draft.saved: Tu edición está guardada en este dispositivo.
draft.unsaved: 'No se pudo guardar tu edición: el almacenamiento del navegador está lleno o bloqueado. Copia el código antes de salir de esta página.'
draft.changed: El autor cambió este ejemplo después de tu edición. Esta es tu versión. Restaurar muestra la nueva, y se puede deshacer.
draft.keep: Conservar mi versión
draft.other_language: Hiciste esta edición en otro idioma. Restaurar muestra el ejemplo de esta página.
draft.undo_restore: Recuperar mi edición
draft.others: Otras ediciones que guardaste en esta página ({count})
draft.others_why: Su ejemplo ya no está aquí, o tiene una edición tuya más reciente.
draft.delete: Eliminar

advice.absolute_words: siempre, nunca, jamás, imposible, garantiza, garantizado, totalmente, completamente, automáticamente

exam.title: Simulacro de examen
exam.about: Preguntas de todo el curso, con la corrección solo al final.
exam.length: Número de preguntas
exam.timer: Límite de tiempo
exam.no_timer: Sin límite
exam.minutes: '{minutes} min'
exam.start: Empezar el simulacro
exam.none: Todavía no hay preguntas para un simulacro.
exam.loading: Cargando el simulacro…
exam.failed: El simulacro no se cargó. Revisa tu conexión.
exam.retry: Volver a cargar
exam.position: Pregunta {number} de {total}
exam.time_left: 'Tiempo restante: {time}'
exam.warning: 'Minutos restantes: {minutes}'
exam.previous: Anterior
exam.next: Siguiente
exam.mark: Marcar para revisar
exam.overview: Todas las preguntas del simulacro
exam.state.answered: respondida
exam.state.unanswered: sin responder
exam.state.incomplete: opciones de más o de menos
exam.state.withdrawn: anulada
exam.state.marked: marcada para revisar
exam.count.unanswered: 'Sin responder: {count}'
exam.count.incomplete: 'Con opciones de más o de menos, lo que cuenta como fallo: {count}'
exam.count.marked: 'Marcadas para revisar: {count}'
exam.count.left_out: 'Fuera de la puntuación, porque el curso cambió: {count}'
exam.changed: Esta pregunta cambió después de que la respondieras. Respóndela de nuevo para que cuente.
exam.withdrawn: Esta pregunta se modificó o se eliminó, y no cuenta.
exam.finish: Terminar
exam.confirm_finish: ¿Terminar el simulacro?
exam.see_result: Ver el resultado
exam.keep_going: Continuar
exam.give_up: Abandonar
exam.confirm_give_up: ¿Abandonar el simulacro?
exam.give_up_means: Se descartarán sus respuestas, y tu progreso quedará como estaba.
exam.unsaved: Este navegador no pudo guardar el simulacro. Mantén esta página abierta hasta terminar.
exam.result: 'Resultado: {right} de {total}'
exam.timed_out: Se acabó el tiempo.
exam.disclaimer: 'Esto es una práctica: no predice tu nota en ningún examen oficial.'
exam.by_lesson: Por lección y objetivo
exam.reread: Secciones para releer
exam.explanations: Respuestas y explicaciones
exam.close: Cerrar el resultado
exam.skipped: No respondiste a esta.

score.title: Cómo vas
score.lesson: Todas las preguntas
score.other: Otras preguntas
score.course: Todo el curso
score.exercises: 'Ejercicios resueltos:'
score.stale: 'Preguntas que no cuentan hasta que se actualice su traducción: {count}'
score.practise: Practicar lo que fallaste
score.start: Empieza por
score.continue: Continúa con
score.revisit: Vuelve a lo que fallaste en
score.done: Has completado todas las preguntas y ejercicios.
score.failed: No se pudo cargar tu puntuación.

transfer.applied: 'Añadido: {list}.'
transfer.nothing: No se añadió nada.
transfer.duplicate: 'Omitido, porque ya estaba aquí: {list}.'
transfer.invalid: 'Omitido, porque está dañado: {list}.'
transfer.storage: 'Omitido, porque este navegador no pudo guardarlo: {list}.'
transfer.outranked: 'Preguntas en las que sigue contando la respuesta que ya estaba aquí: {count}.'
transfer.ahead: El archivo viene de un reloj adelantado respecto a este, y se tuvo en cuenta.
transfer.answers_one: 1 respuesta
transfer.answers_many: '{count} respuestas'
transfer.exercises_one: 1 ejercicio resuelto
transfer.exercises_many: '{count} ejercicios resueltos'
transfer.drafts_one: 1 borrador
transfer.drafts_many: '{count} borradores'
transfer.wrong_file: Ese no es un archivo de progreso que este sitio pueda leer. No se cambió nada.
transfer.too_large: Ese archivo supera los {size} MB, demasiado para un archivo de progreso. No se cambió nada.
transfer.confirm_reset: ¿Borrar de este navegador todas tus respuestas, su historial y los ejercicios resueltos? El código que editaste se conserva.
transfer.was_reset: Se borraron tus respuestas y los ejercicios resueltos. El código que editaste se conservó.
