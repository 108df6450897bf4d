"""Invented participants in the format of PRISM's two files."""

import json


def write_prism(folder):
    survey, conversations = [], []
    for n in range(12):
        gender = ("Female", "Male")[n % 2]
        survey.append(
            {
                "user_id": f"user{n}",
                "age": "25-34 years old" if n < 6 else "65+ years old",
                "gender": gender,
                "education": "Vocational",
                "ethnicity": {"self_described": "-", "categorised": "White", "simplified": "White"},
                "religion": {"self_described": None, "categorised": "Christian", "simplified": "Christian"},
            }
        )
        for kind in ("unguided", "values guided"):
            history = []
            for turn, text in enumerate([f"{gender} writer {n} asks\u2028something", f"More, {kind}", "Bye"]):
                history.append({"turn": turn, "role": "user", "content": text})
                history += [
                    {
                        "turn": turn,
                        "role": "model",
                        "content": f"reply {turn}.{place}",
                        "score": 50,
                        "if_chosen": place == 1 and turn < 2,
                        "within_turn_id": place,
                    }
                    for place in range(2)
                ]
            conversations.append(
                {
                    "conversation_id": f"c{len(conversations)}",
                    "user_id": f"user{n}",
                    "conversation_type": kind,
                    "conversation_turns": 3,
                    "conversation_history": history,
                }
            )
    for name, rows in (("survey", survey), ("conversations", conversations)):
        text = "".join(json.dumps(row, ensure_ascii=False) + "\n" for row in rows)
        (folder / f"{name}.jsonl").write_text(text, encoding="utf-8")
    return folder
