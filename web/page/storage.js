// `localStorage`, which throws when it is full or switched off, as `Storage` in work/store.rs.

function attempt(action, otherwise) {
  try {
    return action();
  } catch {
    return otherwise;
  }
}

export const storage = {
  keys: () => attempt(() => Object.keys(localStorage), []),
  get: (key) => attempt(() => localStorage.getItem(key), null),
  set: (key, value) => attempt(() => (localStorage.setItem(key, value), true), false),
  remove: (key) => attempt(() => localStorage.removeItem(key)),
};
