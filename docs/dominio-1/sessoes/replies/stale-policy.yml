replies:
  - calls:
      - tool: Read
        input: {file_path: policy.txt}
        result: "[...]return_days=30[...]"
  - say:
      pt: O prazo é de 30 dias.
      en: The window is 30 days.
      es: El plazo es de 30 días.
  - request_has: return_days=30
    request_lacks: return_days=7
    say:
      pt: Sim, ele está dentro dos 30 dias.
      en: Yes, it is within the 30 days.
      es: Sí, está dentro de los 30 días.
  - calls:
      - tool: Read
        input: {file_path: policy.txt}
        result: "[...]return_days=7[...]"
  - request_has: [return_days=30, return_days=7]
    say:
      pt: O prazo agora é de 7 dias, então já venceu.
      en: The window is now 7 days, so it has closed.
      es: Ahora el plazo es de 7 días, así que ya venció.
  - request_lacks: return_days=30
    calls:
      - tool: Read
        input: {file_path: policy.txt}
        result: "[...]return_days=7[...]"
  - say:
      pt: Não pode. O prazo é de 7 dias.
      en: She can't. The window is 7 days.
      es: No puede. El plazo es de 7 días.
