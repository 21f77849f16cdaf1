// Editing, keeping, downloading, dropping and sharing.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { native, ROOT } from "./harness.js";
import { newTab, onDisk, site, visit } from "./visit.js";

const read = (path) => readFileSync(join(ROOT, path), "utf8");
const MEADOW = read("levels/meadow.toml");
/** A tuned level in two panes, as the first release with links made it. */
const FROZEN_LINK = `${site.address}#${read("tests/fixtures/format-1.link").trim()}`;
const MARKUP = "<img src=x onerror=alert(1)>";

const named = (name) => MEADOW.replace(/^name = .*$/m, `name = "${name}"`);
const words = (text) => text.trim().split(/\s+/).join(" ");
const shown = ({ level, tuning, panes, tourStep }) => ({ level, tuning, panes, tourStep });

async function edit(tab, text) {
  if (await tab.page.isHidden("#editor")) await tab.page.click("#edit");
  await tab.page.fill("textarea", text);
  await tab.page.keyboard.press("Escape");
}

async function copyLink(tab) {
  await tab.page.evaluate(() => navigator.clipboard.writeText(""));
  await tab.page.click("#share");
  await tab.frames(2);
  const link = await tab.page.evaluate(() => navigator.clipboard.readText());
  assert.equal(link, tab.page.url());
  return link;
}

async function downloadFromMenu(tab, item) {
  await tab.page.click("text=Download…");
  return tab.download(() => tab.page.click(`text=${item}`));
}

test("typing applies, a mistake gets the command's own error, and both survive a reload", async (t) => {
  const tab = await visit(t);
  await tab.page.click("#edit");
  await tab.page.fill("textarea", named("Mine"));
  await tab.until((game) => game.level === "Mine");

  const broken = named("Mine").replace("jump_height", "jump_hieght");
  await edit(tab, broken);
  const problem = await tab.text("#editor .problem");
  const path = onDisk("meadow.toml", broken);
  assert.throws(() => native("check", path), ({ stderr }) => stderr.replace(path, "meadow.toml").trim() === problem);

  await tab.reload();
  assert.equal((await tab.game()).level, "Mine");
  assert.equal(await tab.page.inputValue("textarea"), broken);
  assert.equal(await tab.page.textContent("#editor .problem"), problem);

  await tab.page.click("#edit");
  tab.page.once("dialog", (dialog) => dialog.accept());
  await tab.page.click("#delete");
  await tab.reload();
  assert.equal(await tab.page.inputValue("textarea"), MEADOW);
});

test("typing just before a reload is not lost", async (t) => {
  const tab = await visit(t);
  await tab.page.click("#edit");
  await tab.page.fill("textarea", named("Quick"));
  await tab.reload();
  assert.equal((await tab.game()).level, "Quick");
});

test("the list opens another level, which a reload keeps", async (t) => {
  const tab = await visit(t);
  await tab.page.selectOption("#levels", "gym.toml");
  await tab.reload();
  assert.equal(await tab.page.inputValue("textarea"), read("levels/gym.toml"));
});

test("saving downloads the level with its tuning, and exporting downloads the command's project", async (t) => {
  const tab = await newTab(t);
  await tab.go(FROZEN_LINK);
  const level = await tab.download(() => tab.page.keyboard.press("Control+s"));
  assert.equal(level.name, "format-1.toml");
  assert.match(level.bytes.toString(), /^jump_height = 4\.25$/m);
  assert.deepEqual((await tab.game()).tuning, []);
  assert.deepEqual(await downloadFromMenu(tab, "The level"), level);

  const project = await downloadFromMenu(tab, "Godot 4");
  const [zip, path] = [onDisk(project.name, project.bytes), onDisk(level.name, level.bytes)];
  execFileSync("unzip", ["-q", zip, "-d", `${zip}.page`]);
  native("export", path, "--engine", "godot4", "-o", `${zip}.native`);
  execFileSync("diff", ["-r", "-x", ".*", `${zip}.page/format-1-godot4`, `${zip}.native`], { stdio: "inherit" });
});

test("a link brings the level, the tuning, the panes and the tour's step to another browser", async (t) => {
  const [sender, visitor] = [await newTab(t), await newTab(t)];
  await sender.go(FROZEN_LINK);
  assert.deepEqual(shown(await sender.game()), {
    level: "Format 1",
    tuning: ["movement.jump_height=4.25"],
    panes: ["latest@144,tick=25", "interpolate@144,tick=25"],
    tourStep: null,
  });
  await edit(sender, read("tests/fixtures/format-1.toml").replace("Format 1", "Sent"));
  await sender.page.keyboard.press("l");
  await visitor.go(await copyLink(sender));
  assert.equal((await visitor.game()).level, "Sent");
  assert.deepEqual(shown(await visitor.game()), shown(await sender.game()));

  for (const key of ["e", "Enter", "Enter"]) await sender.page.keyboard.press(key);
  const inTour = await sender.until((game) => game.tourStep === 3);
  // In a tab that already has the page, only the fragment changes.
  const link = await copyLink(sender);
  await Promise.all([visitor.page.waitForEvent("load"), visitor.page.evaluate((link) => (location = link), link)]);
  await visitor.started();
  assert.deepEqual(shown(await visitor.game()), shown(inTour));
});

test("no link, good or bad, overwrites the visitor's work", async (t) => {
  const [sender, tab] = [await visit(t), await visit(t)];
  await edit(sender, named("Theirs"));
  const link = await copyLink(sender);
  await edit(tab, named("Mine"));
  await tab.reload();
  const before = await tab.stored();
  const follow = async (address) => {
    await tab.page.goto("about:blank");
    await tab.go(address);
  };

  for (const [address, why] of [
    [link.slice(0, -9), /cut off or damaged/],
    [`${site.address}#${MARKUP}`, /cut off or damaged/],
    [link + "A".repeat(100_000), /too long/],
    [link.replace("#v1", "#v2"), /newer hopstep/],
  ]) {
    await follow(address);
    assert.match(await tab.text("#message p"), why);
    assert.equal((await tab.game()).level, "Mine");
  }
  await follow(link);
  assert.equal((await tab.game()).level, "Theirs");
  await follow(site.address);
  assert.deepEqual(await tab.stored(), before);

  await follow(link);
  await edit(tab, named("Ours"));
  await tab.reload();
  assert.equal((await tab.game()).level, "Ours");
  await tab.page.selectOption("#levels", "meadow.toml");
  await tab.until((game) => game.level === "Mine");
});

test("a dropped capture gets the command's diagnosis", async (t) => {
  const tab = await visit(t);
  const times = Array.from({ length: 1500 }, (_, frame) => (frame % 300 === 150 ? 80 : 6.944));
  const path = onDisk("frames.csv", `FrameTime\n${times.join("\n")}\n`);
  await tab.drop(path);
  const report = await tab.text("#report");
  assert.match(report, /hitches/);
  assert.equal(words(report), words(native("diagnose", path)));
  assert.ok(await tab.page.isVisible("#diagnosis canvas"));

  await tab.page.fill("[name=tickRate]", "60");
  await tab.page.keyboard.press("Enter");
  assert.equal(words(await tab.text("#report")), words(native("diagnose", path, "--tick-rate", "60")));
  await tab.page.fill("[name=refresh]", "fast");
  await tab.page.keyboard.press("Enter");
  assert.match(await tab.text("#diagnosis .problem"), /refresh rate/);
});

test("a dropped map opens with its tileset, and survives a reload", async (t) => {
  const tab = await visit(t);
  const map = `<map orientation="orthogonal" width="3" height="3" tilewidth="8" tileheight="8">
    <tileset firstgid="1" source="../art/rock.tsx"/>
    <layer name="ground" width="3" height="3"><data encoding="csv">0,0,0,0,0,0,1,1,1</data></layer></map>`;
  await tab.drop(onDisk("cave.tmx", map), onDisk("rock.tsx", '<tileset name="rock" tilewidth="8" tileheight="8"/>'));
  await tab.until((game) => game.level === "cave");
  await tab.reload();
  assert.equal((await tab.game()).level, "cave");
  assert.equal(await tab.page.inputValue("#levels"), "cave.toml");
});

test("text from a file stays text, and a file of no known kind is refused", async (t) => {
  const tab = await visit(t);
  const elements = () => tab.page.locator("body *:not(option)").count();
  const before = await elements();
  await tab.pick({ name: `${MARKUP}.toml`, text: named(MARKUP) });
  await tab.until((game) => game.level === MARKUP);
  assert.equal(await tab.page.textContent("#editor h2"), `${MARKUP}.toml`);
  await edit(tab, MARKUP);
  assert.ok((await tab.text("#editor .problem")).includes(MARKUP));
  await tab.pick({ name: "a.csv", text: `Application,MsBetweenPresents\n${`${MARKUP},16.7\n`.repeat(99)}` });
  assert.ok((await tab.text("#report")).includes(MARKUP));
  assert.equal(await elements(), before);

  await tab.pick({ name: "holiday.png", text: "\x89PNG" });
  assert.match((await tab.until((game) => game.failure)).failure, /holiday\.png/);
});

test("with storage switched off the game plays, and says that an edit will not be kept", async (t) => {
  const before = () => Object.defineProperty(window, "localStorage", { get: () => { throw new Error("denied"); } });
  const tab = await visit(t, { before });
  await edit(tab, named("Mine"));
  assert.match(await tab.text("#message p"), /storage is full or switched off/);
  assert.equal((await tab.game()).level, "Mine");
});
