nav.home: Início
nav.manual: Manual
nav.light: Mudar para o tema claro
nav.dark: Mudar para o tema escuro
nav.system: Seguir o tema do sistema
nav.markdown: Esta página em Markdown

lesson.number: Lição {number}
lesson.position: Lição {number} de {total}
lesson.minutes: "{minutes} min de leitura"
diagram.title: Diagrama

notice.untranslated: Esta página ainda não foi traduzida.
notice.unreviewed: Esta tradução ainda não foi conferida com o original.
notice.outdated: O original desta seção mudou depois da tradução.
notice.incomplete: O original tem uma seção que ainda não foi traduzida.
notice.original: Leia o original.
notice.question: O original desta questão mudou depois da tradução, por isso ela não é corrigida aqui.

missing.title: Página não encontrada
missing.text: Não há nada neste endereço. A página pode ter mudado de lugar.
missing.home: Ir para o início

search.label: Buscar
search.close: Fechar
search.loading: Carregando…
search.found: "Resultados: {count}"
search.none: Nada encontrado.
search.failed: A busca não carregou. Confira a conexão e digite de novo.

code.copy: Copiar
code.output: Saída
code.scripted: O SDK é real; as respostas do modelo são roteirizadas.
code.files: 'Arquivos deste exemplo:'

steps.title: Quem roda o loop
steps.position: "{number} de {total}"
steps.previous: Voltar
steps.next: Avançar
steps.all: Tudo
steps.actor_code: Seu código
steps.actor_sdk: O SDK
steps.actor_anthropic: A Anthropic
steps.place_yours: na sua infraestrutura
steps.place_anthropic: na infraestrutura da Anthropic
steps.request: envia o prompt
steps.results: envia o resultado de volta
steps.resume: retoma o turno pausado
steps.reply: responde
steps.tool: executa a ferramenta
steps.tool_error: recebe um erro da ferramenta
steps.refusal: recusa a requisição
steps.actor_hook: Seu hook
steps.session: Conversa {number}
steps.fork: Conversa {number}, um fork da {original}
steps.subagent: Subagente {name}
steps.overlaps: ao mesmo tempo que outro agente
steps.thinking: pensa
steps.error: responde com um erro
steps.broken: interrompe o stream
steps.count: conta os tokens
steps.raw: responde
steps.allow: aprova a chamada
steps.deny: nega a chamada
steps.new_input: reescreve a entrada da ferramenta
steps.new_result: reescreve o resultado da ferramenta
steps.send_back: manda o modelo voltar ao trabalho
steps.launch: deixa o subagente rodando em segundo plano
steps.report: repassa o relatório do subagente
steps.actor_loop: O loop da Anthropic
steps.place_mcp: em um servidor MCP
steps.create_agents: pede à Anthropic que crie o agente
steps.create_environments: pede à Anthropic que crie o ambiente
steps.create_sessions: pede à Anthropic que crie a sessão
steps.hosted_request: envia uma mensagem à sessão
steps.hosted_results: envia o resultado à sessão
steps.hosted_reply: chama o modelo
steps.hosted_requires_action: chama o modelo e pausa à espera do seu código
steps.hosted_end_turn: chama o modelo e encerra o turno
steps.hosted_error: chama o modelo e recebe um erro
steps.custom_tool: executa a ferramenta personalizada
steps.tool_elsewhere: manda executar a ferramenta
steps.retry: reenvia a requisição
steps.answer: responde à chamada sem executar a ferramenta
steps.unsent: A ferramenta rodou, mas este resultado nunca chegou ao modelo.
steps.lines: 'Passo {number}: as linhas que agem'
steps.lines_receive: 'Passo {number}: as linhas que recebem a resposta'
steps.no_lines: 'Passo {number}: nenhuma linha do seu programa age'
steps.supply: fornece o resultado da chamada
steps.defer: adia a chamada, e a execução termina sem ela

quiz.question: Questão
quiz.pick_one: Escolha uma alternativa.
quiz.pick_many: Escolha {count} alternativas.
quiz.show_answer: Ver a resposta
quiz.option_right: Correta.
quiz.option_wrong: Incorreta.
quiz.review: Rever a seção que ensina isso
quiz.check: Responder
quiz.retry: Tentar de novo
quiz.right: Você acertou.
quiz.wrong: Não foi desta vez. Veja o motivo acima.
quiz.unsaved: Este navegador não conseguiu salvar seu progresso.
quiz.answers: Gabarito
quiz.yours: Sua resposta
quiz.was_right: Você acertou esta em {date}.
quiz.was_wrong: Você errou esta em {date}.
quiz.count_right: 'Certas: {count}'
quiz.count_wrong: 'Erradas: {count}'
quiz.count_unanswered: 'Sem resposta: {count}'

practice.questions: Questões
practice.more: Mais questões
practice.load_failed: As questões não carregaram. Confira a conexão.
practice.export: Exportar
practice.import: Importar
practice.reset: Zerar
practice.no_script: O placar e a revisão precisam de JavaScript. Siga um link para ler as questões e respostas de uma lição.
practice.by_lesson: Por lição e objetivo
practice.open_lesson: Abrir a lição
practice.this_lesson: Praticar esta lição
practice.review: Revisão
practice.lesson: Lição
practice.all_lessons: Todas as lições
practice.objective: Objetivo
practice.all_objectives: Todos os objetivos
practice.only.due: Para hoje
practice.only.new: Novas
practice.only.missed: Erradas
practice.only.all: Todas
practice.due: 'Questões para revisar hoje: {count}.'
practice.none.due: Nada para revisar hoje.
practice.none.new: Não há questões novas aqui.
practice.none.missed: Não há questões erradas aqui.
practice.none.all: Não há questões para mostrar.
practice.next: 'Próxima revisão: {day}. Questões: {count}.'
practice.go_review: Ir para a revisão
practice.go_new: Responder questões novas
practice.shown: Mostrando {shown} de {count}.
practice.finished: Você respondeu a lista toda.
practice.unknown: Este link aponta para uma lição ou um objetivo que o curso não tem, por isso a lista é mais ampla.
practice.loading: Carregando as questões…
practice.slow: As questões estão demorando. Aguarde ou carregue de novo.
practice.retry: Carregar de novo
practice.data: Seus dados
practice.data_note: Seu progresso fica neste navegador. Para levá-lo a outro aparelho, exporte aqui e importe lá.

run.run: Executar
run.edit: Editar
run.editor: Código Python
run.stop: Parar
run.restore: Restaurar
run.loading: Carregando o Python e o SDK…
run.load_failed: O download falhou. Confira a conexão e execute de novo.
run.running: Executando…
run.finished: Concluído.
run.failed: O programa terminou com erro.
run.stopped: Interrompido.
run.too_long: Interrompido após {seconds} segundos.
run.too_much: "Interrompido: o programa imprimiu demais."
run.your_output: Sua saída
run.scripted: O SDK é real; as respostas do modelo são roteirizadas e não reagem ao seu prompt.
run.refused: A requisição foi recusada, como a API real recusaria.
run.waiting: O programa está esperando a sua resposta.
run.answer: Sua resposta
run.send: Enviar
run.end_input: Encerrar a entrada
run.suggestion: No exemplo, a resposta é “{answer}”.
run.start_failed: O Python não conseguiu iniciar neste navegador. Feche outras abas e execute de novo.
run.line: 'Linha {line}:'
run.expected: No roteiro
run.got: Na sua execução
run.nothing: nada
run.as_error: 'um erro:'
run.script.title: Seu programa saiu do roteiro
run.script.about: 'Aqui nenhum modelo responde: as respostas foram escritas de antemão para o exemplo e não reagem ao que você muda.'
run.script.went_on: O roteiro seguiu mesmo assim, então a saída pode contradizer a sua execução.
run.script.halted: O programa foi interrompido nesse ponto, porque nenhuma resposta é inventada. Isso não quer dizer que o seu código esteja errado.
run.script.status: Seu programa saiu do roteiro.
run.left.request: A requisição da resposta {reply} difere da do exemplo, em {name}.
run.left.result: A ferramenta {name}, chamada pela resposta {reply}, deu outro resultado.
run.left.tool: A resposta {reply} chama a ferramenta {name}, que a sua requisição não declara.
run.left.lacks: A resposta {reply} foi escrita para uma requisição que contém {name}, e a sua não contém.
run.left.has: A resposta {reply} foi escrita para uma requisição sem {name}, e a sua contém esse texto.
run.left.beyond: Seu programa pediu mais uma resposta, e o roteiro termina na resposta {reply}.
run.left.empty: Seu programa chamou a API, e este exemplo não tem respostas no roteiro.
run.left.topic: O roteiro não tem resposta para esta conversa. A resposta {reply} é para uma cujo primeiro prompt contém {name}.
run.left.mended: 'Sua requisição é válida: você corrigiu o erro que este exemplo mostra. Como resposta {reply}, o roteiro só tem a recusa da API, sobre {name}.'
run.left.denied: Seu programa negou a chamada de {name}, e o roteiro segue como se ela tivesse sido executada.
run.left.unfit: A resposta {reply} do roteiro não serve para a sua requisição, {name}.
run.left.unserved: O roteiro não tem resposta para a sua requisição, {name}.
run.left.event: 'Seu programa foi interrompido enquanto esperava um evento, pois o roteiro não tem nenhum para enviar. Com a API real, ele poderia esperar para sempre: confira se ele envia uma mensagem e sai do loop quando a sessão fica ociosa.'
run.refusal.title: A API real também recusaria esta requisição
run.refusal.about: 'A requisição fere uma regra da API. O motivo, em inglês:'
run.error.title: Um erro no seu programa
run.error.about: 'O Python lançou isto:'
run.error.stuck: Cada tarefa está esperando por outra, então o programa nunca terminaria.
run.loading_files: Carregando os arquivos do exemplo…

exercise.title: Exercício
exercise.goals: O que será verificado
exercise.check: Verificar
exercise.solved: ✓ Resolvido
exercise.passed: 'Resolvido: tudo confere.'
exercise.partly: 'Ainda não: {met} de {total}.'
exercise.broke: 'Ainda não: o programa não chegou ao fim. Veja o motivo abaixo.'
exercise.met: 'Cumprido:'
exercise.unmet: 'Não cumprido:'
exercise.raised: Ao verificar, ocorreu {error}

kit.summary: Rode no seu computador, sem chave
kit.download: Baixe os exemplos desta página
kit.open: 'Descompacte o arquivo, abra um terminal na pasta dele e digite:'
kit.edit: Edite {file} e repita o último comando.
kit.versions: O exemplo usa {versions}.
kit.readme: 'Cada pasta aqui é um exemplo da lição, que você pode editar. Não é preciso ter chave: as respostas do modelo seguem um roteiro. Abra um terminal nesta pasta e use estes comandos.'
kit.old_python: Estes exemplos precisam do Python {needed} ou mais recente, e este é o Python {found}. Baixe um mais novo em python.org e tente de novo.
kit.usage: 'Escolha um destes exemplos:'
kit.installing: Instalando os pacotes na pasta .venv. Isso só é preciso uma vez e pode levar alguns minutos…
kit.no_venv: O Python não conseguiu criar a pasta .venv. No Debian ou no Ubuntu, instale o pacote python3-venv e tente de novo.
kit.install_failed: Não foi possível instalar os pacotes; o pip explica o motivo acima. Verifique a conexão e tente de novo.
kit.installed: Pronto. Agora você pode rodar um exemplo.
kit.not_installed: 'Este exemplo precisa de {module}, que ainda não foi instalado. Rode antes: {command}'
kit.no_module: 'O programa importa um módulo que não está instalado. Confira o nome ou acrescente o pacote a requirements.txt e rode: {command}'
kit.unreadable: Não foi possível ler {file}. Desfaça a alteração, salve em UTF-8 ou descompacte o arquivo baixado de novo.
kit.earlier: 'Primeiro roda o código que este exemplo continua: {files}'
kit.typed: 'Quando o programa pergunta, a lição responde: {answers}'
kit.blocked: O programa tentou se conectar a {address}. Este exemplo roda sem rede, então a conexão foi bloqueada.
kit.error_at: O programa terminou com um erro em {file}, linha {line}.
kit.raised: O programa lançou {error}, como a lição espera.
kit.saved: Os arquivos que o programa gravou estão em {folder}
kit.unanswered: 'Essa requisição recebeu um erro em vez de uma resposta. Isso não quer dizer que o seu código esteja errado: a API real teria continuado.'

editor.keys: '{key}+Enter executa o código. Tab indenta. Esc sai do editor.'
editor.undo: Desfazer
editor.redo: Refazer
editor.indent: Aumentar recuo
editor.outdent: Diminuir recuo
editor.copied: Copiado.
editor.copy_failed: O navegador não permitiu copiar. O código está selecionado para você copiar.
editor.go_to_line: Ir para a linha {line}
editor.load_failed: O editor não carregou. Verifique sua conexão e pressione Editar de novo.
editor.exercise_keys: '{key}+Enter verifica o código. Tab indenta. Esc sai do editor.'

draft.saved: Sua edição está salva neste dispositivo.
draft.unsaved: 'Não foi possível salvar sua edição: o armazenamento do navegador está cheio ou bloqueado. Copie o código antes de sair desta página.'
draft.changed: Este exemplo foi alterado pelo autor depois da sua edição. Esta é a sua versão. Restaurar mostra a nova, e dá para desfazer.
draft.keep: Manter minha versão
draft.other_language: Você fez esta edição em outro idioma. Restaurar mostra o exemplo desta página.
draft.undo_restore: Recuperar minha edição
draft.others: Outras edições que você salvou nesta página ({count})
draft.others_why: O exemplo delas não está mais aqui, ou tem uma edição sua mais recente.
draft.delete: Excluir

advice.absolute_words: sempre, nunca, jamais, impossível, garante, garantido, totalmente, completamente, automaticamente

exam.title: Simulado
exam.about: Questões de todo o curso, com a correção só no final.
exam.length: Número de questões
exam.timer: Limite de tempo
exam.no_timer: Sem limite
exam.minutes: '{minutes} min'
exam.start: Começar o simulado
exam.none: Ainda não há questões para um simulado.
exam.loading: Carregando o simulado…
exam.failed: O simulado não carregou. Confira a conexão.
exam.retry: Carregar de novo
exam.position: Questão {number} de {total}
exam.time_left: 'Tempo restante: {time}'
exam.warning: 'Minutos restantes: {minutes}'
exam.previous: Anterior
exam.next: Próxima
exam.mark: Marcar para rever
exam.overview: Todas as questões do simulado
exam.state.answered: respondida
exam.state.unanswered: sem resposta
exam.state.incomplete: alternativas a mais ou a menos
exam.state.withdrawn: anulada
exam.state.marked: marcada para rever
exam.count.unanswered: 'Sem resposta: {count}'
exam.count.incomplete: 'Com alternativas a mais ou a menos, o que conta como erro: {count}'
exam.count.marked: 'Marcadas para rever: {count}'
exam.count.left_out: 'Fora do placar, porque o curso mudou: {count}'
exam.changed: Esta questão mudou depois que você respondeu. Responda de novo para que ela conte.
exam.withdrawn: Esta questão foi alterada ou removida, e não conta.
exam.finish: Finalizar
exam.confirm_finish: Finalizar o simulado?
exam.see_result: Ver o resultado
exam.keep_going: Continuar
exam.give_up: Desistir
exam.confirm_give_up: Desistir do simulado?
exam.give_up_means: As respostas dele serão descartadas, e seu progresso fica como estava.
exam.unsaved: Este navegador não conseguiu salvar o simulado. Mantenha esta página aberta até terminar.
exam.result: 'Resultado: {right} de {total}'
exam.timed_out: O tempo acabou.
exam.disclaimer: 'Isto é um treino: não prevê sua nota em nenhuma prova oficial.'
exam.by_lesson: Por lição e objetivo
exam.reread: Seções para reler
exam.explanations: Respostas e explicações
exam.close: Fechar o resultado
exam.skipped: Você não respondeu a esta.

score.title: Como você está
score.lesson: Todas as questões
score.other: Outras questões
score.course: O curso inteiro
score.exercises: 'Exercícios resolvidos:'
score.stale: 'Questões fora da conta até a tradução ser atualizada: {count}'
score.practise: Praticar o que você errou
score.start: Comece por
score.continue: Continue em
score.revisit: Volte ao que você errou em
score.done: Você concluiu todas as questões e exercícios.
score.failed: Não foi possível carregar sua pontuação.

transfer.applied: 'Adicionado: {list}.'
transfer.nothing: Nada foi adicionado.
transfer.duplicate: 'Ignorado, pois já estava aqui: {list}.'
transfer.invalid: 'Ignorado, pois está danificado: {list}.'
transfer.storage: 'Ignorado, pois este navegador não conseguiu salvar: {list}.'
transfer.outranked: 'Questões em que continua valendo a resposta que já estava aqui: {count}.'
transfer.ahead: O arquivo vem de um relógio adiantado em relação a este, e isso foi levado em conta.
transfer.answers_one: 1 resposta
transfer.answers_many: '{count} respostas'
transfer.exercises_one: 1 exercício resolvido
transfer.exercises_many: '{count} exercícios resolvidos'
transfer.drafts_one: 1 rascunho
transfer.drafts_many: '{count} rascunhos'
transfer.wrong_file: Esse não é um arquivo de progresso que este site consiga ler. Nada foi alterado.
transfer.too_large: Esse arquivo passa de {size} MB, grande demais para um arquivo de progresso. Nada foi alterado.
transfer.confirm_reset: Apagar deste navegador todas as suas respostas, o histórico delas e os exercícios resolvidos? O código que você editou será mantido.
transfer.was_reset: Suas respostas e os exercícios resolvidos foram apagados. O código que você editou foi mantido.
