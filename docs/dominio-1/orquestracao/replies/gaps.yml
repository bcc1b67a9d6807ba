replies:
  - say:
      pt: Uma enchente parou 5 pedidos.
      en: A flood held up 5 orders.
      es: Una inundación detuvo 5 pedidos.
  - say:
      pt: >-
        {"tasks": [{"source": "payments", "brief": "Resuma em uma frase os atrasos de pagamento de março."},
        {"source": "warehouse", "brief": "Resuma em uma frase os atrasos de estoque de março."}]}
      en: >-
        {"tasks": [{"source": "payments", "brief": "Sum up March's payment delays in one sentence."},
        {"source": "warehouse", "brief": "Sum up March's stock delays in one sentence."}]}
      es: >-
        {"tasks": [{"source": "payments", "brief": "Resume en una frase los retrasos de pago de marzo."},
        {"source": "warehouse", "brief": "Resume en una frase los retrasos de inventario de marzo."}]}
  - say:
      pt: O antifraude reteve 8 pedidos.
      en: The fraud check held 8 orders.
      es: El antifraude retuvo 8 pedidos.
  - say:
      pt: Faltou estoque para 31 pedidos, entre eles o 4412.
      en: Stock ran out for 31 orders, 4412 among them.
      es: Faltaron existencias para 31 pedidos, entre ellos el 4412.
  - request_has: ["carrier: ", "payments: ", "warehouse: "]
    say: '{"tasks": []}'
