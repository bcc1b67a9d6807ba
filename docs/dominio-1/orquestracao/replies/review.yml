replies:
  - when: "# orders.py"
    request_lacks: bank.send
    say:
      pt: Sem bugs locais. total recebe um pedido e devolve centavos.
      en: No local bugs. total takes an order and returns cents.
      es: Sin errores locales. total recibe un pedido y devuelve centavos.
  - when: "# refunds.py"
    request_lacks: price_in_cents
    say:
      pt: Sem bugs locais. refund espera que orders.total devolva dólares.
      en: No local bugs. refund expects orders.total to return dollars.
      es: Sin errores locales. refund espera que orders.total devuelva dólares.
  - request_has: ["orders.py: ", "refunds.py: "]
    request_lacks: [bank.send, price_in_cents]
    say:
      pt: "refund trata centavos como dólares: o reembolso sai 100 vezes maior."
      en: "refund treats cents as dollars: it pays back 100 times too much."
      es: "refund trata los centavos como dólares: reembolsa 100 veces más."
