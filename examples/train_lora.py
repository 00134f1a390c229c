"""Trains a LoRA adapter on what `langbench training-set` wrote. It runs on a CPU.

python train_lora.py HuggingFaceTB/SmolLM2-360M-Instruct train.jsonl runs/1

Needs torch, transformers and peft. docs/fine-tuned.md has the steps before and after.
"""

import argparse
import json
import random
from pathlib import Path

import torch
from peft import LoraConfig, get_peft_model
from transformers import AutoModelForCausalLM, AutoTokenizer

parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
parser.add_argument("base")
parser.add_argument("data", type=Path)
parser.add_argument("out", type=Path)
parser.add_argument("--epochs", type=int, default=3)
parser.add_argument("--rank", type=int, default=8)
parser.add_argument("--rate", type=float, default=3e-4)
parser.add_argument("--max-tokens", type=int, default=320, help="longer examples are left out")
parser.add_argument("--seed", type=int, default=1)
options = parser.parse_args()

random.seed(options.seed)
torch.manual_seed(options.seed)
tokenizer = AutoTokenizer.from_pretrained(options.base)


def example(messages):
    """The tokens of a chat, and labels that leave the prompt out of the loss."""
    asked = tokenizer.apply_chat_template(messages[:-1], tokenize=False, add_generation_prompt=True)
    prompt, reply = (
        tokenizer.encode(text, add_special_tokens=False)
        for text in (asked, messages[-1]["content"] + tokenizer.eos_token)
    )
    return torch.tensor([prompt + reply]), torch.tensor([[-100] * len(prompt) + reply])


lines = options.data.read_text(encoding="utf-8").splitlines()
examples = [example(json.loads(line)["messages"]) for line in lines]
examples = [one for one in examples if one[0].numel() <= options.max_tokens]

model = get_peft_model(
    AutoModelForCausalLM.from_pretrained(options.base, dtype=torch.float32),
    LoraConfig(r=options.rank, lora_alpha=2 * options.rank, target_modules="all-linear"),
)
optimizer = torch.optim.AdamW([p for p in model.parameters() if p.requires_grad], lr=options.rate)
schedule = torch.optim.lr_scheduler.LinearLR(optimizer, 1, 0.1, options.epochs * len(examples))

losses = []
for epoch in range(options.epochs):
    random.shuffle(examples)
    total = 0.0
    for tokens, labels in examples:
        loss = model(input_ids=tokens, labels=labels).loss
        loss.backward()
        optimizer.step()
        schedule.step()
        optimizer.zero_grad()
        total += loss.item()
    losses.append(total / len(examples))
    print(f"epoch {epoch + 1}: {len(examples)} examples, loss {losses[-1]:.3f}", flush=True)

model.save_pretrained(options.out)
settings = {name: value for name, value in vars(options).items() if not isinstance(value, Path)}
manifest = {**settings, "examples": len(examples), "losses": losses}
(options.out / "training_manifest.json").write_text(json.dumps(manifest, indent=2) + "\n")
