"""The characters that the draft reader may give: 18,710 classes cut to what Latin pages need."""

import string

BLANK = 0
"""CTC's "no new character" class. Class i is ALPHABET[i]."""

ALPHABET = (
    "\0 "
    + string.ascii_letters
    + string.digits
    + string.punctuation
    + "ÀÁÂÃÄÅÆÇÈÉÊËÌÍÎÏÑÒÓÔÕÖØÙÚÛÜÝßàáâãäåæçèéêëìíîïðñòóôõöøùúûüýþÿ"
    + "ĀāăąĆćČčĎďĐđĒēėęěğĪīİıŁłńňŌōőŒœŘřŚśŞşŠšťŪūůűŹźŻżŽžșț"
    + "αβγδεθλμπρστφωΔΣΩ"
    + "£€°±²³½¼¾×÷≈≠≤≥√∞∑∫∈∀∃∧∨∩∪∴¿¡"
    + "→←↑↓⇒•✓"
    + "①②③④⑤⑥⑦⑧⑨⑩"
)
