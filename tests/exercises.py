"""An exercise for tests to vary."""

EXERCISE = """
<!-- exercise: id=double -->
Make `double` double its number.

```python
def double(number):
    return number

print(double(2))
```

- [ ] It prints 4.
    `output.strip() == "4"`
    > Multiply by *two*.
- [ ] It works for any number.
    `double(21) == 42`

<details><summary>First hint</summary>

Use `*`.

</details>
<details><summary>Second hint</summary>

Or `+`.

</details>
<details><summary>The solution</summary>

```python
def double(number):
    return number * 2

print(double(2))
```

```output
4
```

</details>
"""
