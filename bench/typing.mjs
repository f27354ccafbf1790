export function typing() {}
