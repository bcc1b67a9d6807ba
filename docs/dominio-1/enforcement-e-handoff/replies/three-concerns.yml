replies:
  - say:
      pt: '{"items": ["Pedido quebrado", "Cobrança em dobro", "Novo e-mail"]}'
      en: '{"items": ["Broken order", "Double charge", "New email"]}'
      es: '{"items": ["Pedido roto", "Cobro doble", "Correo nuevo"]}'
  # Each concern is investigated with the same customer and order.
  - request_has: &case [C-17, "4412"]
    say:
      pt: '{"next_step": "Oferecer a troca.", "needs_person": false}'
      en: '{"next_step": "Offer a replacement.", "needs_person": false}'
      es: '{"next_step": "Ofrecer la reposición.", "needs_person": false}'
  - request_has: *case
    say:
      pt: '{"next_step": "Pedir ao financeiro que devolva R$ 900.", "needs_person": true}'
      en: '{"next_step": "Ask billing to refund $900.", "needs_person": true}'
      es: '{"next_step": "Pedir a finanzas que devuelva $900.", "needs_person": true}'
  - request_has: *case
    say:
      pt: '{"next_step": "Indicar Minha conta.", "needs_person": false}'
      en: '{"next_step": "Point her to My account.", "needs_person": false}'
      es: '{"next_step": "Indicarle Mi cuenta.", "needs_person": false}'
  # The one reply is written from all three outcomes.
  - request_has:
      - {pt: Oferecer a troca., en: Offer a replacement., es: Ofrecer la reposición.}
      - {pt: Pedir ao financeiro, en: Ask billing, es: Pedir a finanzas}
      - {pt: Indicar Minha conta., en: Point her to My account., es: Indicarle Mi cuenta.}
    say:
      pt: '{"text": "Podemos trocar o item. Os R$ 900 dependem do financeiro. Mude o e-mail em Minha conta."}'
      en: '{"text": "We can replace the item. Billing must approve the $900. Change your email in My account."}'
      es: '{"text": "Podemos reponer el artículo. Los $900 dependen de finanzas. Cambia tu correo en Mi cuenta."}'
