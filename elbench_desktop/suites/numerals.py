"""The number of an entry in a list, in the styles that Word and HTML draw."""

_ROMAN = {100: "C", 90: "XC", 50: "L", 40: "XL", 10: "X", 9: "IX", 5: "V", 4: "IV", 1: "I"}
_CHINESE = "一二三四五六七八九十"


def numeral(count: int, form: str) -> str:
    """`form` is as Word names it, such as lowerLetter or upperRoman."""
    if form == "none":
        return ""
    if form.endswith("Letter") and 0 < count <= 26:
        text = chr(ord("A") + count - 1)
    elif form.endswith("Roman") and 0 < count < 400:
        text = ""
        for worth, sign in _ROMAN.items():
            times, count = divmod(count, worth)
            text += sign * times
    elif form.startswith("decimalEnclosedCircle") and 0 < count <= 20:
        text = chr(ord("①") + count - 1)
    elif "Counting" in form and 0 < count < 20:
        text = "十" * (count > 10) + _CHINESE[(count - 1) % 10]
    else:
        text = str(count)
    return text.lower() if form.startswith("lower") else text
