/** Whether `file` is inside `folder`, or is the folder itself. */
export function isWithin(file: string, folder: string): boolean {
  return file === folder || file.startsWith(folder.endsWith('/') ? folder : `${folder}/`);
}

export function isBelow(file: string, folder: string): boolean {
  return file !== folder && isWithin(file, folder);
}
