// The game's sounds. A browser allows them only after a click or a key.

const wavs = [];
const sounds = [];
let speakers = null;

export function addSound(wav) {
  // `wav` is a view of the game's memory, which decoding would take away from it.
  wavs.push(wav.slice());
}

export function playSound(index) {
  if (speakers?.state !== "running" || !sounds[index]) return;
  const source = new AudioBufferSourceNode(speakers, { buffer: sounds[index] });
  source.connect(speakers.destination);
  source.start();
}

function switchOn() {
  if (!window.AudioContext || wavs.length === 0) return;
  if (speakers === null) {
    speakers = new AudioContext({ latencyHint: "interactive" });
    wavs.forEach(async (wav, index) => (sounds[index] = await speakers.decodeAudioData(wav.buffer)));
  }
  // With no sound device this fails, and the game is silent.
  if (speakers.state !== "running") speakers.resume().catch(() => {});
}

addEventListener("keydown", switchOn);
addEventListener("pointerup", switchOn);
