replies:
  - say: ok
  - fork: true
    calls:
      - tool: Write
        input: {file_path: offer.txt, content: refund=80}
        result: "[...]offer.txt[...]"
  - fork: true
    say:
      pt: Gravei a oferta.
      en: I have written the offer.
      es: Guardé la oferta.
  - request_lacks: refund=80
    calls:
      - tool: Read
        input: {file_path: offer.txt}
        result: "[...]refund=80[...]"
  - say:
      pt: O arquivo oferece um reembolso de 80.
      en: The file offers a refund of 80.
      es: El archivo ofrece un reembolso de 80.
