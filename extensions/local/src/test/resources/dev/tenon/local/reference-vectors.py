"""Writes reference-vectors.jsonl, which RealEmbedderTest reads.

Run it in this folder, after "pip install sentence-transformers". The file was made with
sentence-transformers 6.3.0, Transformers 5.27.1 and PyTorch 2.16.0, on the CPU in 32 bits.
"""

import json

from sentence_transformers import SentenceTransformer

TEXTS = [
    "I was charged twice for my order #4411, and I'd like $19.99 back!",
    "",
    " \t\r\n",
    "Où est mon colis? Ça fait déjà ÜBER zwölf Tage, señor İpek.",
    "Cafe\u0301 cre\u0300me, vie\u0323\u0302t",
    "我的包裹在哪里？ご注文はまだですか。",
    "배송이 아직 안 왔어요",
    "ΟΔΟΣ Ёлка मेरा पार्सल कहाँ है أَيْنَ طَلَبِي",
    "love it 😍 thanks👍🏽 👩\u200d💻 ❤\ufe0f €5 ≠ £5",
    "re\x00fund\x07 my\u200b or\u00adder\x85now\u00a0please\u2028\ufffd\x1b[0m",
    "what does [SEP] or [MASK]mean, or [cls]?",
    "7592 2088 " + "x" * 101 + " " + "y" * 100,
    " ".join(f"Parcel {n} is unaccountably late." for n in range(80)),
    "迟" * 150 + "到了" * 100,
]

model = SentenceTransformer("sentence-transformers/all-MiniLM-L6-v2", device="cpu")
with open("reference-vectors.jsonl", "w") as out:
    for text in TEXTS:
        vector = [round(float(value), 4) for value in model.encode(text)]
        print(json.dumps({"text": text, "vector": vector}, separators=(",", ":")), file=out)
