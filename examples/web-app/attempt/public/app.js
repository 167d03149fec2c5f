/* global document, fetch */
const guests = await (await fetch('/guests')).json();

for (const { name } of guests) {
  const item = document.createElement('li');
  item.textContent = name;
  document.querySelector('ul').append(item);
}
document.querySelector('[role=status]').textContent = `Guests: ${guests.length}`;
